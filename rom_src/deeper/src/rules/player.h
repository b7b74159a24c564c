// The player's rules: steps, auto-repeat, running, jumping and stamina.
#ifndef RULES_PLAYER_H
#define RULES_PLAYER_H

#include <stdbool.h>
#include <stdint.h>

#include "rules/walker.h"

extern Walker player;
extern uint8_t player_x, player_y; // The player's cell. It changes in the last frame of a step.
extern uint8_t stamina;
extern uint8_t player_direction;
extern bool player_jumping; // The latest step is a jump.

// The D-pad button of each direction.
extern const uint8_t direction_buttons[DIRECTIONS];

// Stands the player at the start with full stamina, which returns by a point in `stamina_frames`.
void player_reset(uint8_t stamina_frames);

// Plays one frame from engine/input.h's buttons. It may add to `level_events`.
void player_update(void);

#endif
