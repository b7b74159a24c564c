; A run starts with a signed byte n: n literal bytes, or one byte -n times. 0 ends the stream.
; The count is kept with its sign, and the address stays on a repeated byte until its run is over.
        .module rle_decompress

        .area   _HOME
_rle_init::
        ld      hl, #state
        xor     a
        ld      (hl+), a
        ld      a, e
        ld      (hl+), a
        ld      (hl), d
        ld      a, #1
        ret

; DE = to, A = the size.
_rle_decompress::
        ld      b, a
        ld      hl, #state
        ld      a, (hl+)
        ld      c, a
        ld      a, (hl+)
        ld      h, (hl)
        ld      l, a
        or      h
        ret     z                       ; rle_init was never called
        ld      a, c
        or      a
        jr      nz, 2$
1$:     ld      a, (hl)
        ld      c, a
        or      a
        jr      z, 9$
        inc     hl
2$:     add     a
        jr      c, 4$
3$:     ld      a, (hl+)
        ld      (de), a
        inc     de
        dec     c
        jr      z, 7$
        dec     b
        jr      nz, 3$
        jr      8$

4$:     ld      a, (hl)
5$:     ld      (de), a
        inc     de
        inc     c
        jr      z, 6$
        dec     b
        jr      nz, 5$
        jr      8$
6$:     inc     hl
7$:     dec     b
        jr      nz, 1$
8$:     ld      a, #1
9$:     ld      d, h
        ld      e, l
        ld      hl, #state
        ld      (hl), c
        inc     hl
        ld      (hl), e
        inc     hl
        ld      (hl), d
        ret

        .area   _DATA
state:  .ds     3                       ; the count left in this run, then the address of the next byte
