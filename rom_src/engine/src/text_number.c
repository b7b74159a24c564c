#include <engine/text.h>

#include "internal.h"

#define MAX_DIGITS 10

// decimal.s: sets decimal_digits, most significant first, from decimal_value.
extern uint32_t decimal_value;
extern uint8_t decimal_digits[MAX_DIGITS];
void decimal_convert(void);

// Fills text_line with the last `width` digits, of which at least one is shown as a digit.
static void spell(uint8_t width, uint8_t padding) {
    const uint8_t *digit = decimal_digits;
    uint8_t overflow = 0;
    for (uint8_t hidden = MAX_DIGITS - width; hidden; hidden--)
        overflow |= *digit++;

    uint8_t *tile = text_line;
    if (!overflow) {
        for (; width != 1 && !*digit; width--) {
            *tile++ = padding;
            digit++;
        }
    }
    do {
        *tile++ = (&TEXT_TILE('0'))[overflow ? 9 : *digit];
        digit++;
    } while (--width);
}

void text_number(uint8_t *at, uint8_t width, uint32_t value) {
    decimal_value = value;
    decimal_convert();
    uint8_t padding = width & TEXT_ZEROS ? TEXT_TILE('0') : TEXT_TILE(' ');
    width &= ~TEXT_ZEROS;
    spell(width, padding);
    text_write(at, width);
}
