// What generate.py works out for each maze. Counts of dots are scaled to the maze's own.
#ifndef PLANS_H
#define PLANS_H

#include "assets/levels.h"
#include "assets/mazes.h"

#define HOUSE_GHOSTS 3 // Pinky, Inky and Clyde.

typedef struct {
    uint8_t elroy_dots; // Left to eat.
    uint8_t house_dots[HOUSE_GHOSTS];
} LevelPlan;

typedef struct {
    uint8_t dots; // Pellets included.
    uint8_t fruit_dots[2];
    uint8_t house_dots_after_death[HOUSE_GHOSTS];
    // The pixels of each row that are not in a tunnel.
    uint8_t road_first_x[mazes_ROWS], road_end_x[mazes_ROWS];
    LevelPlan levels[levels_COUNT];
} MazePlan;

extern const MazePlan maze_plans[mazes_COUNT];

#endif
