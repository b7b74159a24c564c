        .module cpu_speed
        .include "runtime.inc"

        .area   _HOME
_cpu_fast::
        ldh     a, (.KEY1)
        add     a
        ret     c
        jr      .switch_speed

_cpu_slow::
        ldh     a, (.KEY1)
        add     a
        ret     nc
; stop switches cleanly only with no interrupt pending and no button line selected.
.switch_speed::
        MASK_INTERRUPTS
        ldh     (.IF), a
        ld      a, #P1F_GET_NONE
        ldh     (.P1), a
        ldh     a, (.KEY1)              ; bit 7 is read-only, but not in PyBoy
        or      #1
        ldh     (.KEY1), a
        stop
        nop
        UNMASK_INTERRUPTS
        ret
