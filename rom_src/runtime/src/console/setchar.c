#include "console.h"

void setchar(char c) {
    if (!_console_font.font) {
        font_init();
        font_load(font_ibm);
    }
    const uint8_t *font = _console_font.font;
    uint8_t tile = c;
    if ((*font & FONT_ENCODING_MASK) != FONT_NOENCODING)
        tile = font[FONT_HEADER_BYTES + tile];
    set_vram_byte(_SCRN0 + _console_y * DEVICE_SCREEN_BUFFER_WIDTH + _console_x,
                  _console_font.first_tile + tile);
}
