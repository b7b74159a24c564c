// The maze. Rooms lie at odd x and y and are always floor; every floor cell can be walked to.
#ifndef RULES_MAZE_H
#define RULES_MAZE_H

#include <stdint.h>

#include "rules/plans.h"
#include "rules/walker.h"

enum {
    CELL_WALL,
    CELL_FLOOR,
    CELL_HATCH
};

#define MAZE_START 1 // Both x and y.

// A power of two, so that finding a row is a shift. The padding is wall.
#define MAZE_STRIDE 32

extern uint8_t maze[MAX_MAZE_SIDE][MAZE_STRIDE];
extern uint8_t maze_side;

// Makes a maze that is all wall.
void maze_clear(uint8_t side);

// These two make a maze from engine/random.h, and take frames. The first leaves one way between any
// two rooms; the second opens loops and places the hatch.
void maze_carve(uint8_t side);
void maze_finish(const MazePlan *plan);

// The cell at any x and y: all is wall outside the maze.
uint8_t maze_cell(uint8_t x, uint8_t y);

// Picks a room, not the hatch, at least the plan's far_distance from the start.
void maze_pick_far_room(Cell *room);

#endif
