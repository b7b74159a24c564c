        .module get_vram_byte
        .include "runtime.inc"

        .area   _HOME
_get_vram_byte::
        WAIT_STAT
        ld      a, (de)
        ret
