; Slanted, and without the underscore, the backquote and the delta.
        .module font_italic
        .include "font.inc"

        .macro  CHOOSE code
chosen = 0
        .ifne   code - 95
        .ifne   code - 96
chosen = code - 127
        .endif
        .endif
        .endm

        .macro  ROW pixels, y
        .db     pixels << (2 - y / 4)
        .endm

        .area   _HOME
_font_italic::
        FONT_HEADER 93
        BLANKS  32
        TILES   0, 63
        BLANKS  2
        TILES   63, 30
        BLANKS  1
        .include "glyphs.inc"
