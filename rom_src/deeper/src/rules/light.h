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

// Centres the light on a floor cell, and returns whether that moved it.
bool light_move(uint8_t x, uint8_t y);

// A rectangle in coordinates that wrap at 256. ghosts_act.s relies on the order of the members.
typedef struct {
    uint8_t left, width, top, height;
} Area;

extern Area lit_cells; // A square, whose left and top may be -1.

#endif
