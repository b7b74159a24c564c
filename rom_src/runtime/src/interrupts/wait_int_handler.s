        .module wait_int_handler

        .area   _HOME
_wait_int_handler::
        add     sp, #4                  ; the dispatcher's return address and its place in the list
        jp      .leave_interrupt
