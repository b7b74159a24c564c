        .module draw_metasprite_flipx
        .include "metasprite.inc"

        .area   _HOME
__draw_metasprite_flipx::
        DRAW_METASPRITE OAMF_XFLIP, 1
