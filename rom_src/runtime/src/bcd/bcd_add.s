; DE = the total, BC = the value. C cannot reach daa.
        .module bcd_add
        .include "runtime.inc"

        .area   _HOME
        .macro  BCD_ARITHMETIC operation
        ld      h, b
        ld      l, c
        or      a
        .rept   4
        ld      a, (de)
        operation (hl)
        daa
        ld      (de), a
        inc     de
        inc     hl
        .endm
        ret
        .endm

_bcd_add::
        BCD_ARITHMETIC adc

_bcd_sub::
        BCD_ARITHMETIC sbc
