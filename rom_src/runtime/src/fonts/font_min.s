; Thin, with only the space, digits and capitals. Small letters are drawn as capitals.
        .module font_min
        .include "font.inc"

        .macro  CHOOSE_RANGE code, first, last
        .ifge   code - first
        .ifle   code - last
chosen = 1
        .endif
        .endif
        .endm

        .macro  CHOOSE code
chosen = 0
        CHOOSE_RANGE code, 32, 32
        CHOOSE_RANGE code, 48, 57
        CHOOSE_RANGE code, 65, 90
        .endm

        .macro  ROW pixels, y
        .db     pixels << 2
        .endm

        .area   _HOME
_font_min::
        FONT_HEADER 37
        BLANKS  48
        TILES   1, 10
        BLANKS  7
        TILES   11, 26
        BLANKS  6
        TILES   11, 26
        BLANKS  5
        .include "glyphs.inc"
