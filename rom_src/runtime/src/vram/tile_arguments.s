; For a call with the stack arguments (first, count, data), and tile 0's high byte in A:
; DE = the address of the first tile before WRAP_TILE_PAGE, B = count, HL = data.
        .module tile_arguments

        .area   _HOME
.tile_arguments::
        ldhl    sp, #4
        ld      d, a
        ld      a, (hl+)
        swap    a
        ld      b, a
        and     #0xF0
        ld      e, a
        xor     b
        add     d
        ld      d, a
        ld      a, (hl+)
        ld      b, a
        ld      a, (hl+)
        ld      h, (hl)
        ld      l, a
        ret
