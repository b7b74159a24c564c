        .module get_tiles
        .include "runtime.inc"

        .area   _HOME
_get_tiles::
        ldhl    sp, #9
        ld      a, (hl-)
        ld      b, a
        ld      a, (hl-)
        ld      c, a
        ld      a, (hl)
        jr      .read_map

_get_win_tiles::
        WIN_MAP_PAGE
        jr      .read_layer

_get_bkg_tiles::
        BKG_MAP_PAGE
.read_layer::
        ldhl    sp, #6
        ld      c, (hl)
        inc     hl
        ld      b, (hl)
; A = the map's high byte, BC = the buffer.
.read_map::
        ldhl    sp, #2
        ld      d, (hl)
        inc     hl
        ld      e, (hl)
        call    .map_cell
        ldhl    sp, #4
        ld      a, (hl+)
        ld      h, (hl)                 ; h
        ld      l, a                    ; w
1$:     push    hl
        push    de
2$:     WAIT_STAT
        ld      a, (de)
        ld      (bc), a
        inc     bc
        NEXT_MAP_COLUMN e
        dec     l
        jr      nz, 2$
        pop     de
        pop     hl
        ld      a, e
        NEXT_MAP_ROW d, e
        dec     h
        jr      nz, 1$
        ret
