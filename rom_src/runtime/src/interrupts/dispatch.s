; Runs the handler list at HL. The vector has pushed AF and HL.
        .module dispatch
        .include "runtime.inc"

        .area   _HOME
.dispatch_interrupt::
        push    bc
        push    de
1$:     ld      a, (hl+)
        or      a
        jr      z, .leave_interrupt
        push    hl
        ld      l, (hl)
        ld      h, a
        rst     0x20                    ; call hl
        pop     hl
        inc     hl
        jr      1$

.leave_interrupt::
        LEAVE_INTERRUPT
