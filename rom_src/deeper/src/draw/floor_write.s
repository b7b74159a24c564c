; See floor_write.h. This is assembly because both stores must come within the 20 M-cycles that are
; certain to be free after the test, and because the loop has to outrun the LCD's beam.
        .module floor_write
        .area _CODE

STAT = 0x41
STAT_BUSY = 0x02

; DE = changes, A = count
_floor_write::
        ld      h, d
        ld      l, e
        ld      b, a
1$:
        ld      a, (hl+)
        ld      e, a
        ld      a, (hl+)
        ld      d, a
2$:
        ldh     a, (STAT)
        and     #STAT_BUSY
        jr      nz, 2$
        ld      a, (hl+)
        ld      (de), a
        inc     e
        ld      a, (hl+)
        ld      (de), a
        dec     b
        jr      nz, 1$
        ret
