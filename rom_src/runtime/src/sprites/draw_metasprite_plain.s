        .module draw_metasprite_plain
        .include "metasprite.inc"

        .area   _HOME
__draw_metasprite_plain::
        DRAW_METASPRITE 0, 0
