        .module add_low_priority_tim
        .include "runtime.inc"

        .area   _HEADER_NESTED_TIM (ABS)
        .org    0x50
        ei
        jp      .nested_timer_interrupt

        .area   _HOME
.nested_timer_interrupt::
        DISPATCH .tim_handlers

_add_low_priority_TIM::
        ld      hl, #.tim_handlers
        jp      .add_handler
