// Picks one of a cell's exits. `exits` is a set of J_ directions, never empty. Distances are in
// cells and straight across the maze; ties go up, left, down, right.
#ifndef STEERING_H
#define STEERING_H

#include "rules/actor.h"

// The cell that distances are measured to. It may lie outside the maze.
extern int8_t target_column, target_row;

extern const uint8_t steering_exit_counts[16];

// Neither argument may be beyond 63 either way.
uint16_t distance_squared(int8_t columns, int8_t rows);

// The exits without the way back, unless that is the only one.
uint8_t steering_onward(uint8_t exits, uint8_t direction);

// Sets the cell that the next three measure from.
#define STEERING_FROM(actor)                                                                       \
    (steering_column = ACTOR_COLUMN(actor), steering_row = ACTOR_ROW(actor))
extern uint8_t steering_column, steering_row;

uint16_t steering_distance_squared(void);
uint8_t steering_nearest(uint8_t exits);
uint8_t steering_farthest(uint8_t exits);

uint8_t steering_random(uint8_t exits);

#endif
