// One frame of the game's rules.
#ifndef PLAY_H
#define PLAY_H

#include "rules/actor.h"

#define EVENT_DOT 0x01
#define EVENT_PELLET 0x02
#define EVENT_FRUIT 0x04
#define EVENT_GHOST_EATEN 0x08
#define EVENT_EXTRA_LIFE 0x10
#define EVENT_CAUGHT 0x20
#define EVENT_CLEARED 0x40
#define EVENT_TIME_UP 0x80 // For a fright or a freeze.

extern uint8_t play_events;   // What happened in the last play_tick().
extern uint8_t freeze_frames; // While not 0, all stands still to show the points for `eaten_ghost`.
extern Actor *eaten_ghost;
extern uint8_t ghost_chain; // Ghosts eaten since the last pellet, 0 to 4.

// Puts the actors at their starts and resets the clocks. The dots stay as they are.
void play_reset(bool after_death);

// Clocks, then the player and what he eats, then the ghosts from Blinky on, then who meets whom.
void play_tick(void);

#endif
