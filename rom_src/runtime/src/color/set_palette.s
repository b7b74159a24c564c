        .module set_palette
        .include "runtime.inc"

        .area   _HOME
_set_sprite_palette::
        ld      c, #.OCPS
        jr      .write_palettes

_set_bkg_palette::
        ld      c, #.BCPS
.write_palettes::
        ldhl    sp, #2
        ld      a, (hl+)
        add     a
        add     a
        ld      d, a
        ld      a, (hl+)
        add     a
        add     a
        ret     z
        ld      b, a
        ld      a, (hl+)
        ld      h, (hl)
        ld      l, a
        ld      a, d
; B colours from HL, starting at colour A of the layer whose index register is C.
.write_colors::
        add     a
        or      #0x80                   ; the index then counts up by itself
        ldh     (c), a
        inc     c
        sla     b
1$:     WAIT_STAT
        ld      a, (hl+)
        ldh     (c), a
        dec     b
        jr      nz, 1$
        ret
