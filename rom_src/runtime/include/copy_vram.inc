; Copying to and from VRAM. The engine assembles these too when it is linked with real GBDK, so they
; may use only global.s.

; One byte from HL to DE, with C = .STAT and B = STATF_BUSY: a quicker WAIT_STAT. DE stays.
        .macro  COPY_BYTE_WHEN_FREE ?busy
busy:   ldh     a, (c)
        and     b
        jr      nz, busy
        ld      a, (hl+)
        ld      (de), a
        .endm

; The body of .count_blocks.
; Turns BC bytes, a multiple of 8 above 0, into the counters of a loop over blocks of eight
; that ends `dec c; jr nz; dec b; jr nz`.
        .macro  COUNT_BLOCKS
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
        .endm

; The body of vmemcpy().
; DE = to, BC = from, and the size is on the stack. Odd bytes go first, then blocks of eight.
        .macro  COPY_VRAM
        push    bc
        ldhl    sp, #4
        ld      a, (hl+)
        ld      c, a
        ld      b, (hl)
        pop     hl
        and     #7
        jr      z, 2$
1$:     WAIT_STAT
        ld      a, (hl+)
        ld      (de), a
        inc     de
        dec     c
        ld      a, c
        and     #7
        jr      nz, 1$
2$:     ld      a, b
        or      c
        jr      z, 6$
        call    .count_blocks
        ldh     a, (.LCDC)
        add     a
        jr      c, 4$
3$:
        .rept   8
        ld      a, (hl+)
        ld      (de), a
        inc     de
        .endm
        dec     c
        jr      nz, 3$
        dec     b
        jr      nz, 3$
        jr      6$

4$:     push    bc
        ld      bc, #STATF_BUSY << 8 | .STAT
        .rept   8
        COPY_BYTE_WHEN_FREE
        inc     de
        .endm
        pop     bc
        dec     c
        jr      nz, 4$
        dec     b
        jr      nz, 4$
6$:     pop     hl
        add     sp, #2
        jp      (hl)
        .endm
