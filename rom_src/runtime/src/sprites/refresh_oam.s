; An interrupt during the copy would fetch its handler from a bus that the copy owns.
        .module refresh_oam
        .include "runtime.inc"

        .area   _HOME
_refresh_OAM::
        MASK_INTERRUPTS
        WAIT_STAT
        ld      a, #>_shadow_OAM
        call    .refresh_OAM + 4        ; past the test of _shadow_OAM_base
        UNMASK_INTERRUPTS
        ret
