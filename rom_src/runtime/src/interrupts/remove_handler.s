; Removes the handler in DE from the list at HL.
        .module remove_handler
        .include "runtime.inc"

        .area   _HOME
.remove_handler::
        MASK_INTERRUPTS
1$:     ld      a, (hl+)
        or      a
        jr      z, 3$
        cp      d
        ld      a, (hl+)
        jr      nz, 1$
        cp      e
        jr      nz, 1$
        ld      d, h
        ld      e, l
        dec     de
        dec     de
2$:     ld      a, (hl+)
        ld      (de), a
        inc     de
        or      a
        ld      a, (hl+)
        ld      (de), a
        inc     de
        jr      nz, 2$
3$:     UNMASK_INTERRUPTS
        ret
