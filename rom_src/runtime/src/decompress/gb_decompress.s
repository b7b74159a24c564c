; DE = the data, BC = to.
        .module gb_decompress

        .area   _HOME
        .macro  PUT
        ld      (de), a
        inc     de
        .endm

        .macro  GET
        ld      a, (hl+)
        .endm

        .macro  UNWRAP_SOURCE
        .endm

_gb_decompress::
        ld      h, d
        ld      l, e
        ld      d, b
        ld      e, c
        push    de
        call    .decompress_to_ram
        pop     hl
        ld      a, e
        sub     l
        ld      c, a
        ld      a, d
        sbc     h
        ld      b, a
        ret

.decompress_to_ram::
        .include "gb_decompress.inc"
