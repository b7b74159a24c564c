#include <engine/frame.h>
#include <engine/screen.h>

#include "internal.h"

static uint8_t row_width;
static uint8_t row_count;

static void draw_rows(uint8_t *at, const uint8_t *bytes) {
    for (uint8_t left = row_count; left; left--) {
        if (LCDC_REG & LCDCF_ON)
            frame_yield();
        engine_copy_vram(at, bytes, row_width);
        at += VRAM_MAP_WIDTH;
        bytes += row_width;
    }
}

void screen_draw(uint8_t *at, uint8_t width, uint8_t height, const uint8_t *tiles,
                 const uint8_t *attributes, uint8_t bank) {
    frame_flush();
    row_width = width;
    row_count = height;
    bank = bank_swap(bank);
    draw_rows(at, tiles);
    if (attributes && frame_in_color) {
        VBK_REG = 1;
        draw_rows(at, attributes);
        VBK_REG = 0;
    }
    bank_swap(bank);
}
