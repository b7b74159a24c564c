; Runs the handler list at HL. The vector has pushed AF and HL.
        .module dispatch
        .include "runtime.inc"

        .area   _HOME
.dispatch_interrupt::
        push    bc
        push    de
1$:     ld      a, (hl+)
        ld      e, a
        ld      a, (hl+)
        or      a
        jr      z, .leave_interrupt
        push    hl
        ld      h, a
        ld      l, e
        rst     0x20                    ; call hl
        pop     hl
        jr      1$

.leave_interrupt::
        pop     de
        pop     bc
        pop     hl
        WAIT_STAT                       ; the interrupted code may be about to touch VRAM
        pop     af
        reti
