// The lantern. It lights a square of cells round the one nearest the player.
#ifndef RULES_LIGHT_H
#define RULES_LIGHT_H

#include <stdbool.h>
#include <stdint.h>

#include "rules/maze.h"

#define MAX_FOG_RADIUS 2

extern uint8_t light_x, light_y;
extern uint8_t fog_radius;

// Whether the light has ever reached a cell of the maze.
bool light_has_seen(uint8_t x, uint8_t y);

// Forgets what has been seen.
void light_reset(uint8_t radius);

// Centres the light on a floor cell.
void light_move(uint8_t x, uint8_t y);

// Whether a coordinate is within the fog radius of the light's.
#define LIGHT_SPANS(coordinate, centre)                                                            \
    ((uint8_t)((coordinate) - (centre) + fog_radius) <= (uint8_t)(fog_radius << 1))

#endif
