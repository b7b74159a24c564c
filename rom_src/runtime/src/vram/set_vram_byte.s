        .module set_vram_byte
        .include "runtime.inc"

        .area   _HOME
_set_vram_byte::
        ld      l, a
        WAIT_STAT
        ld      a, l
        ld      (de), a
        ret
