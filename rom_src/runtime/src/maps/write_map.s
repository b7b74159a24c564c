; The end of every call that copies a rectangle to a map. Their first stack arguments are
; (x, y, w, h). A = the map's high byte, DE = the source, B = its width, C = the tile offset.
        .module write_map
        .include "runtime.inc"

        .area   _HOME
; The rectangle is cut into strips at the map's right edge, so that no row has to wrap.
.write_map::
        push    af
        push    de
        push    bc
        ldhl    sp, #8
        ld      d, (hl)
        inc     hl
        ld      e, (hl)
        call    .map_cell
        ld      a, e
        cpl
        and     #31
        ld      b, a                    ; the columns right of x
        ldhl    sp, #10
        ld      a, (hl)
        dec     a
        cp      b
        jr      nc, 1$
        ld      b, a
1$:     inc     b                       ; the strip's width
        sub     b
        inc     a
        ld      (hl+), a                ; w = the columns left over
        ld      a, (hl)
        ldhl    sp, #1
        ld      l, (hl)
        ld      h, a
        ld      a, l
        sub     b
        ld      l, a
        push    hl                      ; the rows left, and the source bytes between two rows
        ldhl    sp, #4
        ld      a, (hl+)
        ld      h, (hl)
        ld      l, a

2$:     push    bc
        ldh     a, (.LCDC)
        add     a
        jr      c, 5$
3$:     ld      a, (hl+)
        add     c
        ld      (de), a
        inc     e
        dec     b
        jr      nz, 3$
4$:     pop     bc
        push    hl
        ldhl    sp, #2
        ld      a, (hl+)
        dec     (hl)
        pop     hl
        jr      z, 6$
        add     l
        ld      l, a
        adc     h
        sub     l
        ld      h, a
        ld      a, e
        sub     b
        NEXT_MAP_ROW d, e
        jr      2$

5$:     WAIT_STAT
        ld      a, (hl+)
        add     c
        ld      (de), a
        inc     e
        dec     b
        jr      nz, 5$
        jr      4$

6$:     ldhl    sp, #12
        ld      a, (hl-)
        or      a
        jr      nz, 7$
        add     sp, #8
        ret

7$:     dec     hl
        ld      (hl), #0                ; x
        add     sp, #2
        ld      e, b
        ld      d, #0
        pop     bc
        pop     hl
        add     hl, de
        ld      d, h
        ld      e, l
        pop     af
        jp      .write_map
