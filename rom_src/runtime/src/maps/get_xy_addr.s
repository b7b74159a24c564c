        .module get_xy_addr
        .include "runtime.inc"

        .area   _HOME
_get_win_xy_addr::
        ld      d, a
        WIN_MAP_PAGE
        jr      .cell_address

_get_bkg_xy_addr::
        ld      d, a
        BKG_MAP_PAGE
.cell_address::
        call    .map_cell
        ld      b, d
        ld      c, e
        ret
