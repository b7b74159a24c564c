#ifndef SCORE_H
#define SCORE_H

#include <stdint.h>

extern uint32_t score;
extern uint8_t lives; // The one being played included.

// For a new game.
void score_reset(void);

// The score stops at the most that it can hold. Awards the extra life.
void score_add(uint16_t points);

#endif
