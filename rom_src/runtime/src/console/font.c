#include "console.h"

#define MAX_FONTS 6

mfont_handle _console_font;
static mfont_handle handles[MAX_FONTS];
static uint8_t loaded, free_tile;

void font_color(uint8_t foreground, uint8_t background) {
    set_1bpp_colors(foreground, background);
}

void font_init(void) {
    _console_open();
    loaded = free_tile = 0;
    font_color(DMG_BLACK, DMG_WHITE);
}

font_t font_set(font_t handle) {
    _console_font = *(mfont_handle *)handle;
    return 0;
}

static void load_tiles(const uint8_t *font) {
    uint8_t flags = font[0], count = font[1];
    font += FONT_HEADER_BYTES;
    if ((flags & FONT_ENCODING_MASK) == FONT_128ENCODING)
        font += 128;
    else if ((flags & FONT_ENCODING_MASK) != FONT_NOENCODING)
        font += 256;
    if (flags & FONT_COMPRESSED)
        set_bkg_1bpp_data(free_tile, count, font);
    else
        set_bkg_data(free_tile, count, font);
    free_tile += count;
}

font_t font_load(void *font) {
    if (loaded == MAX_FONTS)
        return 0;
    _console_font.first_tile = free_tile;
    _console_font.font = font;
    display_off();
    LCDC_REG &= ~LCDCF_BG8000;
    load_tiles(font);
    _console_show();
    mfont_handle *handle = &handles[loaded++];
    *handle = _console_font;
    return (font_t)handle;
}
