        .module vmemset
        .include "runtime.inc"

        .area   _HOME
_vmemset::
        ldhl    sp, #6
        ld      a, (hl-)
        ld      b, a
        ld      a, (hl-)
        ld      c, a
        ld      a, (hl-)
        ld      e, a
        ld      a, (hl-)
        ld      l, (hl)
        ld      h, a
; BC bytes of E to HL. Odd bytes go first, then blocks of eight.
.fill_vram::
        ld      a, c
        and     #7
        jr      z, 1$
        WAIT_STAT
        ld      a, e
        ld      (hl+), a
        dec     c
        jr      .fill_vram
1$:     ld      a, b
        or      c
        ret     z
        call    .count_blocks
        ldh     a, (.LCDC)
        add     a
        jr      c, 3$
        ld      a, e
2$:
        .rept   8
        ld      (hl+), a
        .endm
        dec     c
        jr      nz, 2$
        dec     b
        jr      nz, 2$
        ret

3$:     ld      d, #4
4$:     WAIT_STAT
        ld      a, e
        ld      (hl+), a
        ld      (hl+), a
        dec     d
        jr      nz, 4$
        dec     c
        jr      nz, 3$
        dec     b
        jr      nz, 3$
        ret
