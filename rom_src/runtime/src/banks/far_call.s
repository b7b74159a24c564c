        .module far_call

        .area   _HOME
___call__banked::
        ld      hl, #___call_banked_ptr + 2
        ld      a, (hl-)
        ld      e, a
        ld      a, (hl-)
        ld      l, (hl)
        ld      h, a
        jp      ___sdcc_bcall_ehl

        .area   _DATA
___call_banked_ptr::
        .ds     4
