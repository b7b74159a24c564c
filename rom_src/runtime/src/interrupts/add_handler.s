; Appends the handler in DE to the list at HL, unless it is full.
        .module add_handler
        .include "runtime.inc"

        .area   _HOME
.add_handler::
        ld      b, #HANDLER_SLOTS
1$:     ld      a, (hl+)
        or      a
        jr      z, 2$
        inc     hl
        dec     b
        jr      nz, 1$
        ret
; A high byte of zero ends the list, so writing it last is safe with interrupts on.
2$:     ld      a, e
        ld      (hl-), a
        ld      (hl), d
        ret
