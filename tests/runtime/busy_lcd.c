/* Writes VRAM and reads it back while the LCD draws and a timer interrupts at shifting points. */
#include <gbdk/platform.h>
#include <string.h>

#define SIZE 96

uint8_t pattern[SIZE], found[SIZE];
uint16_t rounds, errors, interruptions;

static void interrupt(void) {
    TMA_REG = 0x80 + (interruptions++ & 63);
    for (volatile uint8_t spin = interruptions % 8; spin; spin--)
        ;
}

static void compare(void) {
    errors += memcmp(pattern, found, SIZE) != 0;
}

static void next_pattern(uint8_t step) {
    static uint8_t value;
    value += 37;
    for (uint8_t i = 0; i < SIZE; i++)
        pattern[i] = value += step;
}

static void try_tiles(void) {
    next_pattern(1);
    set_bkg_data(125, SIZE / 16, pattern);
    get_bkg_data(125, SIZE / 16, found);
    compare();
    next_pattern(3);
    set_data(_VRAM, pattern, SIZE);
    get_data(found, _VRAM, SIZE);
    compare();
    next_pattern(0);
    vmemset(_VRAM, pattern[0], SIZE);
    get_data(found, _VRAM, SIZE);
    compare();
}

static void try_maps(uint8_t x) {
    next_pattern(5);
    set_bkg_tiles(x, 30, 12, 8, pattern);
    get_bkg_tiles(x, 30, 12, 8, found);
    compare();
    next_pattern(0);
    fill_bkg_rect(x, 30, 12, 8, pattern[0]);
    get_bkg_tiles(x, 30, 12, 8, found);
    compare();
    for (uint8_t y = 0; y < 16; y++) {
        set_bkg_tile_xy(x, y, y);
        errors += get_bkg_tile_xy(x, y) != y;
    }
    set_bkg_1bpp_data(0, 2, pattern);
    get_bkg_data(0, 2, found);
    errors += memcmp(pattern, found, 32) != 0;
}

void main(void) {
    SHOW_BKG;
    CRITICAL { add_TIM(interrupt); }
    TAC_REG = TACF_START | TACF_262KHZ;
    set_interrupts(VBL_IFLAG | TIM_IFLAG);
    for (;; rounds++) {
        try_tiles();
        try_maps(rounds & 31);
    }
}
