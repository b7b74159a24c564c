        .module init_map
        .include "runtime.inc"

        .area   _HOME
_init_win::
        ld      e, a
        WIN_MAP_PAGE
        jr      .fill_whole_map

_init_bkg::
        ld      e, a
        BKG_MAP_PAGE
.fill_whole_map::
        ld      h, a
        ld      l, #0
        ld      bc, #32 * 32
        jp      .fill_vram
