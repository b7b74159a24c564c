; The body of both decompressors: from HL to DE, returning with DE past the last byte.
; The macro PUT writes A at DE and GET reads earlier output at HL. Each moves its address on.
; UNWRAP_SOURCE corrects an HL that was reached by counting back from DE.
;
; A command byte holds a kind in its top two bits and a length less one in the rest. 0 is the end.
1$:     ld      a, (hl+)
        or      a
        ret     z
        ld      c, a
        and     #0x3F
        inc     a
        ld      b, a
        bit     7, c
        jr      nz, 4$
        bit     6, c
        jr      nz, 3$
        ld      c, (hl)                 ; 00: repeat a byte
        inc     hl
2$:     ld      a, c
        PUT
        dec     b
        jr      nz, 2$
        jr      1$

3$:     ld      a, (hl+)                ; 01: repeat two bytes
        PUT
        ld      a, (hl-)
        PUT
        dec     b
        jr      nz, 3$
        inc     hl
        inc     hl
        jr      1$

4$:     bit     6, c
        jr      nz, 6$
        ld      a, (hl+)                ; 10: copy from a negative offset in the output
        ld      c, a
        ld      a, (hl+)
        push    hl
        ld      h, a
        ld      l, c
        add     hl, de
        UNWRAP_SOURCE
5$:     GET
        PUT
        dec     b
        jr      nz, 5$
        pop     hl
        jp      1$

6$:     ld      a, (hl+)                ; 11: literal bytes
        PUT
        dec     b
        jr      nz, 6$
        jp      1$
