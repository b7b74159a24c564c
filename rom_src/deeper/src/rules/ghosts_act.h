// The ghosts' inner loop, which is assembly, and what it reads besides the ghosts, maze and light.
#ifndef RULES_GHOSTS_ACT_H
#define RULES_GHOSTS_ACT_H

#include <stdint.h>

#include "rules/light.h"

extern Area deadly_pixels; // Where a ghost's feet catch the player.
extern uint8_t ghosts_cooldown;

// For each of the first `count` ghosts, at least one:
//
// 1. If it is moving, it moves on and its wait becomes the cooldown.
// 2. If its nearest cell is not lit, it sleeps, and that is all. Otherwise it is awake, which is an
//    EVENT_WAKE if it was not.
// 3. If it was at rest, it counts down its wait or, with none left, takes the open neighbour that
//    is nearest the light's centre, if that is nearer than where it stands.
// 4. Within `deadly_pixels` it is an EVENT_CAUGHT.
//
// Sets `ghosts_stirring` if any moved or is awake.
void ghosts_act(uint8_t count);

#endif
