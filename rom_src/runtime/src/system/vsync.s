        .module vsync
        .include "runtime.inc"

        .area   _HOME
_wait_vbl_done::
_vsync::
        ldh     a, (.LCDC)
        add     a
        ret     nc
        xor     a
        ldh     (__vbl_done), a
1$:     halt
        nop                             ; the halt bug may run this twice
        ldh     a, (__vbl_done)
        or      a
        jr      z, 1$
        ret
