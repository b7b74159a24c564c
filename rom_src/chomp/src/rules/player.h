#ifndef PLAYER_H
#define PLAYER_H

#include "rules/actor.h"

extern Actor player;
extern uint8_t player_wanted; // The direction to take as soon as it is open.
extern uint8_t player_stall;  // Frames that he stands still to swallow.

void player_reset(void);

// Updates `player_wanted` from the D-pad's buttons: those just pressed, and all that are down.
void player_steer(uint8_t pressed, uint8_t held);

void player_move(void);

#endif
