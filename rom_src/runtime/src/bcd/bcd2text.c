#include <gb/bcd.h>

uint8_t bcd2text(const BCD *value, uint8_t zero_tile, uint8_t *buffer) {
    const uint8_t *pairs = (const uint8_t *)(value + 1);
    for (uint8_t left = sizeof(BCD); left; left--) {
        uint8_t pair = *--pairs;
        *buffer++ = zero_tile + (pair >> 4);
        *buffer++ = zero_tile + (pair & 15);
    }
    *buffer = 0;
    return 2 * sizeof(BCD);
}
