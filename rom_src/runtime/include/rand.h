/* Pseudo-random numbers. A seed gives the same sequence as in GBDK. */
#ifndef RUNTIME_RAND_H
#define RUNTIME_RAND_H

#include <types.h>

#define RAND_MAX 255
#define RANDW_MAX 65535

/* A linear congruential generator. Its whole state is the seed, which starts at 0. */
extern uint16_t __rand_seed;
void initrand(uint16_t seed);
uint8_t rand(void);
uint16_t randw(void);

/* A lagged Fibonacci generator, with a longer period. initarand must come first, and reseeds
 * rand too. */
void initarand(uint16_t seed);
uint8_t arand(void);

#endif
