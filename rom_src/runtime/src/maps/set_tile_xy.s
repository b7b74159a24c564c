; A = x, E = y, and the tile is on the stack.
        .module set_tile_xy
        .include "runtime.inc"

        .area   _HOME
_set_win_tile_xy::
        ld      d, a
        WIN_MAP_PAGE
        jr      .write_cell

_set_bkg_tile_xy::
        ld      d, a
        BKG_MAP_PAGE
.write_cell::
        call    .map_cell
        ld      b, d
        ld      c, e
        ldhl    sp, #2
        WAIT_STAT
        ld      a, (hl)
        ld      (bc), a
        pop     hl
        inc     sp
        jp      (hl)
