        .module set_default_palette
        .include "runtime.inc"

        .area   _HOME
_cgb_compatibility::
_set_default_palette::
        ld      c, #.BCPS
        call    .write_greys
        ld      c, #.OCPS
.write_greys::
        xor     a
        ld      b, #4
        ld      hl, #greys
        jp      .write_colors

greys:  .dw     0x7FFF, 0x56B5, 0x294A, 0x0000
