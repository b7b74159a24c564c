        .module remove_tim

        .area   _HOME
_remove_TIM::
        ld      hl, #.tim_handlers
        jp      .remove_handler
