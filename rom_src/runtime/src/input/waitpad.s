        .module waitpad

        .area   _HOME
_waitpad::
        ld      d, a
1$:     call    _joypad                 ; preserves D
        and     d
        jr      z, 1$
        ret
