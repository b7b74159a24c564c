        .module set_interrupts
        .include "runtime.inc"

        .area   _HOME
_set_interrupts::
        di
        ldh     (.IE), a
        xor     a
        ldh     (.IF), a
        reti
