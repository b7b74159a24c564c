// One attempt at a level: all of the rules, and none of the picture or the sound.
#ifndef RULES_LEVEL_H
#define RULES_LEVEL_H

#include <stdint.h>

// What happened in the latest level_update(). ghosts_act.s sets two of these bits.
#define EVENT_STEP 0x01
#define EVENT_JUMP 0x02
#define EVENT_REFUSAL 0x04
#define EVENT_WAKE 0x08
#define EVENT_CAUGHT 0x10
#define EVENT_HATCH 0x20
extern uint8_t level_events;

extern uint16_t level_seed;

// These two build the level that `level` names, in a few frames each. The same seed always gives
// the same maze, hatch and ghosts.
void level_carve(uint16_t seed);
void level_populate(void);

// Plays one frame.
void level_update(void);

#endif
