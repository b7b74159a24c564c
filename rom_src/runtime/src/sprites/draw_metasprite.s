        .module draw_metasprite
        .include "metasprite.inc"

        .area   _HOME
__draw_metasprite::
        DRAW_METASPRITE 0, 1
