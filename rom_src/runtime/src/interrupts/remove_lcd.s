        .module remove_lcd

        .area   _HOME
_remove_LCD::
        ld      hl, #.lcd_handlers
        jp      .remove_handler
