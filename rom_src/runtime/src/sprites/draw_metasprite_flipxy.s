        .module draw_metasprite_flipxy
        .include "metasprite.inc"

        .area   _HOME
__draw_metasprite_flipxy::
        DRAW_METASPRITE BOTH_FLIPS, 1
