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
    // The rest is for ghosts. house_move.c relies on the order up to `state`.
    uint8_t state;
    bool frightened;
    bool turned_back; // It has reversed and not yet moved.
} Actor;

// Indexed by a direction.
extern const uint8_t direction_opposite[J_DOWN + 1];

// Puts it at the centre of a cell, facing left.
void actor_place(Actor *actor, const mazes_point_t *point);

// The rest are macros, and take an actor itself such as `player` or `ghosts[1]`: this CPU reaches
// a fixed address about four times as quickly as a member through a pointer.

#define ACTOR_COLUMN(actor) ((uint8_t)((actor).x >> 3))
#define ACTOR_ROW(actor) ((uint8_t)((actor).y >> 3))

// Its index in the maze's arrays.
#define ACTOR_CELL(actor) board_cell(ACTOR_COLUMN(actor), ACTOR_ROW(actor))

#define ACTOR_AT_CENTRE(actor)                                                                     \
    ((uint8_t)((actor).x & (CELL_PX - 1)) == CELL_CENTRE_PX &&                                     \
     (uint8_t)((actor).y & (CELL_PX - 1)) == CELL_CENTRE_PX)

// Adds a frame at `speed`, a variable in 1/256 px. True when that completes a pixel.
#define ACTOR_IS_DUE(actor, speed) (((actor).progress += (speed)) < (speed))

// Moves it one pixel, and through the tunnel from one edge to the other.
#define ACTOR_STEP(actor)                                                                          \
    do {                                                                                           \
        uint8_t way = (actor).direction;                                                           \
        if (way == J_UP)                                                                           \
            (actor).y--;                                                                           \
        else if (way == J_DOWN)                                                                    \
            (actor).y++;                                                                           \
        else if (way == J_RIGHT)                                                                   \
            (actor).x = (actor).x == BOARD_LAST_X ? 0 : (uint8_t)((actor).x + 1);                  \
        else                                                                                       \
            (actor).x = (actor).x ? (uint8_t)((actor).x - 1) : BOARD_LAST_X;                       \
    } while (0)

#endif
