        .module set_palette_entry
        .include "runtime.inc"

        .area   _HOME
_set_sprite_palette_entry::
        ld      c, #.OCPS
        jr      .write_palette_entry

_set_bkg_palette_entry::
        ld      c, #.BCPS
.write_palette_entry::
        ldhl    sp, #2
        ld      a, (hl+)
        add     a
        add     a
        add     (hl)
        inc     hl
        ld      b, #1
        jp      .write_colors
