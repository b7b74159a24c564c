        .module fill_rect
        .include "runtime.inc"

        .area   _HOME
_fill_win_rect::
        WIN_MAP_PAGE
        jr      .fill_map

_fill_bkg_rect::
        BKG_MAP_PAGE
.fill_map::
        ldhl    sp, #2
        ld      d, (hl)
        inc     hl
        ld      e, (hl)
        call    .map_cell
        ldhl    sp, #6
        ld      a, (hl-)
        ld      c, (hl)                 ; h
        dec     hl
        ld      l, (hl)                 ; w
        ld      h, a                    ; tile
1$:     ld      b, l
        push    de
2$:     WAIT_STAT
        ld      a, h
        ld      (de), a
        inc     e
        ld      a, e
        and     #31
        jr      z, 4$
3$:     dec     b
        jr      nz, 2$
        pop     de
        ld      a, e
        NEXT_MAP_ROW d, e
        dec     c
        jr      nz, 1$
        ret
4$:     ld      a, e                    ; back to the row's first column
        sub     #32
        ld      e, a
        jr      3$
