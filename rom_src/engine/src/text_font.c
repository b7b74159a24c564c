// A font, as gbforge.assets.font encodes it: its palette, a count N, the tiles of the N characters
// from the space on, and then (code point low, high, tile) for each other character, ending in two
// zeros.
#include <engine/text.h>
#include <string.h>

#include "internal.h"

uint8_t text_attribute;
uint8_t text_tiles[96];
const uint8_t *text_others;
uint8_t text_bank;

void text_use_font(const uint8_t *font, uint8_t bank) {
    text_bank = bank;
    bank = bank_swap(bank);
    text_attribute = *font++;
    uint8_t count = *font++;
    text_others = font + count;
    memset(text_tiles, *font, sizeof text_tiles);
    memcpy(text_tiles, font, count);
    bank_swap(bank);
}
