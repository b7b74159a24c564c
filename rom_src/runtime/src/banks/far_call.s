        .module far_call

        .area   _HOME
___call__banked::
        ldh     a, (__current_bank)
        push    af
        ld      hl, #___call_banked_ptr
        ld      a, (hl+)
        ld      h, (hl)
        ld      l, a
        ld      a, (___call_banked_ptr + 2)
        jp      .call_in_bank

        .area   _DATA
___call_banked_ptr::
        .ds     4
