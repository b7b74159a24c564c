        .module display_off
        .include "runtime.inc"

        .area   _HOME
_display_off::
        ldh     a, (.LCDC)
        add     a
        ret     nc
; Lines 145 to 151: after the VBlank interrupt has been taken, and well before the next frame.
; The line is read again with interrupts masked, since a handler may have used up the time.
1$:     ldh     a, (.LY)
        sub     #145
        cp      #7
        jr      nc, 1$
        MASK_INTERRUPTS
        ldh     a, (.LY)
        cp      #145
        jr      c, 2$
        cp      #152
        jr      nc, 2$
        ldh     a, (.LCDC)
        res     7, a
        ldh     (.LCDC), a
2$:     UNMASK_INTERRUPTS
        jr      _display_off
