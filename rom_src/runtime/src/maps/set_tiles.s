        .module set_tiles
        .include "runtime.inc"

        .area   _HOME
_set_tiles::
        ldhl    sp, #7
        ld      a, (hl+)
        jr      .write_whole_map

_set_win_tiles::
        WIN_MAP_PAGE
        ldhl    sp, #6
        jr      .write_whole_map

_set_bkg_tiles::
        BKG_MAP_PAGE
        ldhl    sp, #6
; A = the map's high byte, and HL points at the argument `tiles`.
.write_whole_map::
        ld      e, (hl)
        inc     hl
        ld      d, (hl)
        ldhl    sp, #4
        ld      b, (hl)
        ld      hl, #__map_tile_offset
        ld      c, (hl)
        jp      .write_map

        .area   _DATA
__map_tile_offset::
        .ds     1
