#include <rand.h>

#define LONG_LAG 55
#define SHORT_LAG 24

static uint8_t history[LONG_LAG];
static uint8_t older, newer;

void initarand(uint16_t seed) {
    initrand(seed);
    for (uint8_t i = 0; i < LONG_LAG; i++)
        history[i] = rand();
    older = LONG_LAG;
    newer = SHORT_LAG;
}

uint8_t arand(void) {
    older = (older ? older : LONG_LAG) - 1;
    newer = (newer ? newer : LONG_LAG) - 1;
    return history[older] += history[newer];
}
