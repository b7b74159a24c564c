; A millisecond is 1,048.6 cycles.
        .module delay

        .area   _HOME
_delay::
        ld      a, d
        or      e
        ret     z
        ld      a, #207
1$:     nop
        dec     a
        jr      nz, 1$
        dec     de
        nop
        nop
        nop
        nop
        jr      _delay
