#include <rand.h>

uint16_t __rand_seed;

void initrand(uint16_t seed) {
    __rand_seed = seed;
}

/* The high byte is the more random, so it is the one that both calls return lowest. */
uint8_t rand(void) {
    __rand_seed = __rand_seed * 17 + 0x5C93;
    return __rand_seed >> 8;
}

uint16_t randw(void) {
    uint8_t low = rand();
    return __rand_seed << 8 | low;
}
