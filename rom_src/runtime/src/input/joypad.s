; The repeated reads give the key matrix time to settle.
        .module joypad
        .include "runtime.inc"

        .area   _HOME
_joypad::
        ld      a, #P1F_GET_DPAD
        ldh     (.P1), a
        ldh     a, (.P1)
        ldh     a, (.P1)
        or      #0xF0
        ld      e, a
        ld      a, #P1F_GET_BTN
        ldh     (.P1), a
        .rept   6
        ldh     a, (.P1)
        .endm
        or      #0xF0
        swap    a
        and     e
        cpl
        ld      e, a
        ld      a, #P1F_GET_NONE
        ldh     (.P1), a
        ld      a, e
        ret
