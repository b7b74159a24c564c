#include <engine/frame.h>
#include <engine/screen.h>
#include <engine/zx0.h>

#include "internal.h"

static uint8_t cells[VRAM_MAP_WIDTH * VRAM_MAP_WIDTH];

void screen_unpack(uint8_t *at, uint8_t width, uint8_t height, const uint8_t *tiles,
                   const uint8_t *attributes, uint8_t bank) {
    bank = bank_swap(bank);
    zx0_decompress_yielding(tiles, cells);
    screen_draw(at, width, height, cells, 0, 0);
    if (attributes && frame_in_color) {
        zx0_decompress_yielding(attributes, cells);
        VBK_REG = 1;
        screen_draw(at, width, height, cells, 0, 0);
        VBK_REG = 0;
    }
    bank_swap(bank);
}
