; DE and BC = the strings. Returns -1, 0 or 1 as GBDK does, where SDCC's returns the difference.
        .module strcmp

        .area   _HOME
_strcmp::
        ld      h, b
        ld      l, c
        ld      bc, #0
1$:     ld      a, (de)
        cp      (hl)
        jr      nz, 2$
        inc     de
        inc     hl
        or      a
        jr      nz, 1$
        ret
2$:     dec     bc
        ret     c
        ld      bc, #1
        ret
