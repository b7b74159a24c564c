// What the player and the ghosts share: moving along corridors a pixel at a time.
#ifndef ACTOR_H
#define ACTOR_H

#include <gb/gb.h>
#include <stdbool.h>

#include "rules/board.h"

typedef struct {
    uint8_t x, y;      // The centre, in pixels from the maze's top left corner.
    uint8_t direction; // J_UP, J_LEFT, J_DOWN or J_RIGHT.
    uint8_t progress;  // Towards the next pixel, in 1/256.
    // The rest is for ghosts.
    uint8_t state;
    bool frightened;
    bool turned_back; // It has reversed and not yet moved.
    uint8_t name;
} Actor;

#define ACTOR_COLUMN(actor) ((uint8_t)((actor)->x / (uint8_t)CELL_PX))
#define ACTOR_ROW(actor) ((uint8_t)((actor)->y / (uint8_t)CELL_PX))

// Indexed by a direction.
#define DIRECTION_TABLE_SIZE (J_DOWN + 1)
extern const uint8_t direction_opposite[DIRECTION_TABLE_SIZE];
extern const int8_t direction_x[DIRECTION_TABLE_SIZE];
extern const int8_t direction_y[DIRECTION_TABLE_SIZE];

// Puts it at the centre of a cell, facing left.
void actor_place(Actor *actor, const mazes_point_t *point);

// Adds a frame at `speed`, in 1/256 px. True when that completes a pixel.
bool actor_is_due(Actor *actor, uint8_t speed);

// Moves it one pixel, and through the tunnel from one edge to the other.
void actor_step(Actor *actor);

bool actor_at_centre(const Actor *actor);

// Its index in the maze's arrays.
uint16_t actor_cell(const Actor *actor);

#endif
