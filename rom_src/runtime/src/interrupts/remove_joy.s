        .module remove_joy

        .area   _HOME
_remove_JOY::
        ld      hl, #.joy_handlers
        jp      .remove_handler
