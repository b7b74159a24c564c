; SDCC calls a BANKED function with its bank in E and its address in HL. The function expects
; four bytes between its own return address and its arguments, and returns in A, BC or DEBC.
        .module banked_call
        .include "runtime.inc"

        .area   _HOME
___sdcc_bcall_ehl::
        ldh     a, (__current_bank)
        push    af
        ld      a, e
; A = the bank, and the caller's bank is on the stack.
.call_in_bank::
        ldh     (__current_bank), a
        ld      (rROMB0), a
        rst     0x20                    ; call hl
        push    af
        push    hl                      ; an OLDCALL function returns 32 bits in HLDE
        ldhl    sp, #5
        ld      a, (hl)
        ldh     (__current_bank), a
        ld      (rROMB0), a
        pop     hl
        pop     af
        add     sp, #2
        ret
