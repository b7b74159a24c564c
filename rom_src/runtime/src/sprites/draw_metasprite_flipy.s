        .module draw_metasprite_flipy
        .include "metasprite.inc"

        .area   _HOME
__draw_metasprite_flipy::
        DRAW_METASPRITE OAMF_YFLIP, 1
