// Seeded random numbers: the same seed gives the same sequence on every model and back end.
#ifndef ENGINE_RANDOM_H
#define ENGINE_RANDOM_H

#include <stdint.h>

// Each of the 65,536 seeds starts a different sequence. For an unpredictable one, use sys_time at
// the player's first press.
void random_seed(uint16_t seed);

uint8_t random_byte(void);
uint16_t random_word(void);

// A number from 0 to `limit` - 1, each equally likely. A `limit` of 0 stands for 256.
// `random_byte() & 3` is as good for a power of two, and quicker.
uint8_t random_below(uint8_t limit);

#endif
