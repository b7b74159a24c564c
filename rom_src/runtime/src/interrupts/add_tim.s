        .module add_tim
        .include "runtime.inc"

        .area   _HEADER_TIM (ABS)
        .org    0x50
        DISPATCH .tim_handlers

        .area   _HOME
_add_TIM::
        ld      hl, #.tim_handlers
        jp      .add_handler
