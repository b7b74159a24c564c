; The parts of a font, whose format gbdk/font.h gives.

; The header of a 1bpp font with a table of 128 characters.
        .macro  FONT_HEADER tiles
        .db     5, tiles                ; FONT_128ENCODING | FONT_COMPRESSED
        .endm

; Entries of that table: `count` characters drawn as spaces, or as tiles from `first` on.
        .macro  BLANKS count
        .rept   count
        .db     0
        .endm
        .endm

        .macro  TILES first, count
tile = first
        .rept   count
        .db     tile
tile = tile + 1
        .endm
        .endm
