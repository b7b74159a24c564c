; The emulator reads the format at HL and the arguments at DE.
        .module emu_printf

        .area   _HOME
_EMU_fmtbuf::
        ld      h, d
        ld      l, e
        ld      d, b
        ld      e, c
        jr      .emu_format

_EMU_printf::
        ldhl    sp, #4
        ld      d, h
        ld      e, l
        dec     hl
        ld      a, (hl-)
        ld      l, (hl)
        ld      h, a
.emu_format::
        ld      d, d
        jr      1$
        .dw     0x6464, 0x0200
1$:     ret
