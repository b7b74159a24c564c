        .module nowait_int_handler

        .area   _HOME
_nowait_int_handler::
        add     sp, #4                  ; the dispatcher's return address and its place in the list
        pop     de
        pop     bc
        pop     hl
        pop     af
        reti
