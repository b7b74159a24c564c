// The sprite sheets of the player and the ghosts, for the title and for play.
#ifndef CAST_H
#define CAST_H

#include <engine/sprite.h>

#include "scenes/play.h"

#define CAST_OBJECTS 2 // To an actor.

// Set its x and y, then call one of the functions below, which set the rest.
extern Sprite cast_sprite;

#define CAST_PLAYER 0
#define CAST_GHOST(name) (1 + (name))

// Chooses whose objects are drawn in or hidden next.
#define CAST_SELECT(actor) (cast_sprite.slot = play_muncher_OAM + (actor) * CAST_OBJECTS)

void cast_draw_player(uint8_t direction);
void cast_draw_ghost(uint8_t name, uint8_t direction);
void cast_draw_frightened(uint8_t flashing);
void cast_draw_eyes(uint8_t direction);

// `chain` counts from 1 for the first ghost eaten on a pellet.
void cast_draw_points(uint8_t chain);

#define CAST_DEATH_FRAMES 8
void cast_draw_death(uint8_t frame);

#endif
