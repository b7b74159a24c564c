; DE = the value, BC = the result. Doubles the result and shifts a bit in, 16 times.
        .module uint2bcd

        .area   _HOME
_uint2bcd::
        ld      h, b
        ld      l, c
        xor     a
        .rept   4
        ld      (hl+), a
        .endm
        ld      a, #16
1$:     push    af
        ld      h, b
        ld      l, c
        sla     e
        rl      d
        .rept   3
        ld      a, (hl)
        adc     a
        daa
        ld      (hl+), a
        .endm
        pop     af
        dec     a
        jr      nz, 1$
        ret
