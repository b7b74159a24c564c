        .module add_lcd
        .include "runtime.inc"

        .area   _HEADER_LCD (ABS)
        .org    0x48
        DISPATCH .lcd_handlers

        .area   _HOME
_add_LCD::
        ld      hl, #.lcd_handlers
        jp      .add_handler

        .area   _DATA
.lcd_handlers::
        .ds     HANDLER_LIST_BYTES
