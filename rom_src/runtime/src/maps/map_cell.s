; DE = the address of cell (D, E) in the map whose high byte is A. Clobbers L.
        .module map_cell

        .area   _HOME
.map_cell::
        swap    e
        rlc     e                       ; y's low three bits at the top, its next two at the bottom
        xor     e
        and     #0xFC
        xor     e
        ld      l, a
        ld      a, d
        xor     e
        and     #0x1F
        xor     e
        ld      e, a
        ld      d, l
        ret
