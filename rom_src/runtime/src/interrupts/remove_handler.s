; Removes the handler in DE from the list at HL.
        .module remove_handler
        .include "runtime.inc"

        .area   _HOME
.remove_handler::
        MASK_INTERRUPTS
1$:     ld      a, (hl+)
        ld      c, a
        ld      a, (hl+)
        or      a
        jr      z, 3$
        cp      d
        jr      nz, 1$
        ld      a, c
        cp      e
        jr      nz, 1$
        ld      d, h
        ld      e, l
        dec     de
        dec     de
2$:     ld      a, (hl+)
        ld      (de), a
        inc     de
        ld      a, (hl+)
        ld      (de), a
        inc     de
        or      a
        jr      nz, 2$
3$:     UNMASK_INTERRUPTS
        ret
