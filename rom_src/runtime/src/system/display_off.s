; Interrupts are masked from the picture's last line on. Otherwise a long VBlank handler could
; use up the only time at which the LCD may be turned off, in every frame.
        .module display_off
        .include "runtime.inc"

        .area   _HOME
LAST_PICTURE_LINE = 143
LAST_SAFE_LINE = 151

_display_off::
        ldh     a, (.LCDC)
        add     a
        ret     nc
        ldh     a, (.LY)
        cp      #LAST_PICTURE_LINE
        jr      c, _display_off
        MASK_INTERRUPTS
1$:     ldh     a, (.LY)
        sub     #LAST_PICTURE_LINE
        jr      z, 1$
        cp      #LAST_SAFE_LINE - LAST_PICTURE_LINE + 1
        jr      nc, 2$
        ldh     a, (.LCDC)
        res     7, a
        ldh     (.LCDC), a
2$:     UNMASK_INTERRUPTS
        jr      _display_off
