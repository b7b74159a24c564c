; Turns BC bytes, a multiple of 8 above 0, into the counters of a loop over blocks of eight
; that ends `dec c; jr nz; dec b; jr nz`.
        .module count_blocks

        .area   _HOME
.count_blocks::
        ld      a, c
        .rept   3
        srl     b
        rra
        .endm
        ld      c, a
        or      a
        ret     z
        inc     b
        ret
