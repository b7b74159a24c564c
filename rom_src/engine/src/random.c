// A small chaotic generator with a counter, after Chris Doty-Humphrey's SFC, on 8-bit words.
#include <engine/random.h>

#define WARM_UP_ROUNDS 12

static uint8_t a, b, c, counter;

void random_seed(uint16_t seed) {
    a = 0;
    b = (uint8_t)seed;
    c = seed >> 8;
    counter = 1;
    for (uint8_t left = WARM_UP_ROUNDS; left; left--)
        random_byte();
}

uint8_t random_byte(void) {
    uint8_t result = a + b + counter++;
    a = b ^ (b >> 2);
    b = c + (uint8_t)(c << 1);
    c = (uint8_t)((c << 3) | (c >> 5)) + result;
    return result;
}

uint16_t random_word(void) {
    uint8_t high = random_byte();
    return ((uint16_t)high << 8) | random_byte();
}

uint8_t random_below(uint8_t limit) {
    uint8_t highest = limit - 1;
    uint8_t mask = 0;
    while (mask < highest)
        mask += mask + 1;
    uint8_t result;
    do
        result = random_byte() & mask;
    while (result > highest);
    return result;
}
