        .module waitpadup
        .include "runtime.inc"

        .area   _HOME
QUIET_READS = 128 ; outlasts a contact's bounce

_waitpadup::
        ld      d, #QUIET_READS
1$:     call    _joypad                 ; preserves D
        or      a
        jr      nz, _waitpadup
        dec     d
        jr      nz, 1$
        ret
