        .module add_joy
        .include "runtime.inc"

        .area   _HEADER_JOY (ABS)
        .org    0x60
        DISPATCH .joy_handlers

        .area   _HOME
_add_JOY::
        ld      hl, #.joy_handlers
        jp      .add_handler

        .area   _DATA
.joy_handlers::
        .ds     HANDLER_LIST_BYTES
