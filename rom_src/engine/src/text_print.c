#include <engine/text.h>

#include "internal.h"

#define IS_UTF8_CONTINUATION(byte) (((byte) & 0xC0) == 0x80)
#define OTHER_BYTES 3 // A code point and a tile; see text_font.c.

static const uint8_t *cursor;
static uint8_t count;

// The tile of a character outside printable ASCII, whose first byte has been read.
static uint8_t other_tile(uint8_t lead) {
    uint16_t code = lead & 0x1F;
    while (IS_UTF8_CONTINUATION(*cursor))
        code = (code << 6) | (*cursor++ & 0x3F);

    uint8_t tile = TEXT_TILE(' ');
    uint8_t bank = bank_swap(text_bank);
    for (const uint8_t *entry = text_others; *(const uint16_t *)entry; entry += OTHER_BYTES) {
        if (*(const uint16_t *)entry == code)
            tile = entry[2];
    }
    bank_swap(bank);
    return tile;
}

// Turns text up to the end of its line into tiles in text_line.
static void read_line(void) {
    count = 0;
    while (*cursor && *cursor != '\n') {
        uint8_t index = *cursor++ - ' ';
        uint8_t tile = index < sizeof text_tiles ? text_tiles[index] : other_tile(index + ' ');
        if (count != sizeof text_line)
            text_line[count++] = tile;
    }
}

void text_print(uint8_t *at, const char *text) {
    cursor = (const uint8_t *)text;
    do {
        read_line();
        text_write(at, count);
        at += VRAM_MAP_WIDTH;
    } while (*cursor++);
}
