        .module get_tile_xy
        .include "runtime.inc"

        .area   _HOME
_get_win_tile_xy::
        ld      d, a
        WIN_MAP_PAGE
        jr      .read_cell

_get_bkg_tile_xy::
        ld      d, a
        BKG_MAP_PAGE
.read_cell::
        call    .map_cell
        jp      _get_vram_byte
