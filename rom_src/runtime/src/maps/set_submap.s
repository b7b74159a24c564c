        .module set_submap
        .include "runtime.inc"

        .area   _HOME
_set_win_submap::
        WIN_MAP_PAGE
        jr      .write_submap

_set_bkg_submap::
        BKG_MAP_PAGE
.write_submap::
        push    af
        ldhl    sp, #10
        ld      a, (hl-)
        ld      b, a                    ; map_w
        ld      a, (hl-)
        ld      d, a
        ld      e, (hl)                 ; map
        ldhl    sp, #4
        ld      a, (hl+)
        ld      c, (hl)                 ; y
        ld      l, a
        ld      h, #0
        add     hl, de
        ld      e, b
        ld      d, #0
1$:     srl     c                       ; HL += y * map_w
        jr      nc, 2$
        add     hl, de
2$:     sla     e
        rl      d
        ld      a, c
        or      a
        jr      nz, 1$
        ld      d, h
        ld      e, l
        ld      a, (__submap_tile_offset)
        ld      c, a
        ldhl    sp, #6
        ld      a, (hl)                 ; w
        dec     a
        or      c
        jr      z, 3$
        pop     af
        jp      .write_map

; A single column with no offset, which is what sideways scrolling writes, needs no inner loop.
3$:     pop     af
        push    de
        dec     hl
        ld      e, (hl)
        dec     hl
        ld      d, (hl)
        call    .map_cell
        ldhl    sp, #7
        ld      c, (hl)                 ; h
        pop     hl
4$:     WAIT_STAT
        ld      a, (hl)
        ld      (de), a
        dec     c
        ret     z
        ld      a, l
        add     b
        ld      l, a
        adc     h
        sub     l
        ld      h, a
        ld      a, e
        NEXT_MAP_ROW d, e
        jr      4$

        .area   _DATA
__submap_tile_offset::
        .ds     1
