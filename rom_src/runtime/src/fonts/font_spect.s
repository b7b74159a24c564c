; Thin: the letter shapes as they are.
        .module font_spect
        .include "font.inc"

        .macro  CHOOSE code
chosen = 1
        .endm

        .macro  ROW pixels, y
        .db     pixels << 2
        .endm

        .area   _HOME
_font_spect::
        FONT_HEADER 96
        BLANKS  32
        TILES   0, 96
        .include "glyphs.inc"
