        .module get_tile_data
        .include "runtime.inc"

        .area   _HOME
_get_sprite_data::
        ld      a, #0x80
        jr      .read_tiles

_get_win_data::
_get_bkg_data::
        BKG_TILE_PAGE
.read_tiles::
        call    .tile_arguments
1$:     WRAP_TILE_PAGE d
        ld      c, #16
2$:     WAIT_STAT
        ld      a, (de)
        ld      (hl+), a
        inc     de
        dec     c
        jr      nz, 2$
        dec     b
        jr      nz, 1$
        ret
