; DE = to, C = the value, and the size is on the stack. Odd bytes go first, then blocks of four.
        .module memset

        .area   _HOME
_memset::
        ldhl    sp, #2
        ld      a, (hl+)
        ld      b, (hl)
        push    de
        ld      h, d
        ld      l, e
        ld      e, a
        ld      a, c
        srl     b
        rr      e
        jr      nc, 1$
        ld      (hl+), a
1$:     srl     b
        rr      e
        jr      nc, 2$
        ld      (hl+), a
        ld      (hl+), a
2$:     inc     b
        inc     e
        jr      4$
3$:
        .rept   4
        ld      (hl+), a
        .endm
4$:     dec     e
        jr      nz, 3$
        dec     b
        jr      nz, 3$
        pop     bc
        pop     hl
        add     sp, #2
        jp      (hl)
