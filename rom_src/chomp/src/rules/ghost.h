// The ghosts' states and movement. target.h says where each wants to go, and steering.h which
// exit leads there.
#ifndef GHOST_H
#define GHOST_H

#include "rules/actor.h"

enum {
    BLINKY,
    PINKY,
    INKY,
    CLYDE,
    GHOST_COUNT
};

enum {
    GHOST_ROAMING,
    GHOST_WAITING, // In the house.
    GHOST_LEAVING,
    GHOST_EYES
};

extern Actor ghosts[GHOST_COUNT];

// Repeats a macro for each name, so that the work of every frame has fixed addresses.
#define FOR_EACH_GHOST(apply) apply(BLINKY) apply(PINKY) apply(INKY) apply(CLYDE)

void ghosts_reset(void);
void ghosts_move(void);

// Turns round those that are roaming.
void ghosts_reverse(void);

// Starts or ends the fright of all but eyes.
void ghosts_frighten(bool frightened);

// Blinky is faster, and never scatters, once few dots are left.
#define blinky_is_elroy() (dots_left <= level_plan.elroy_dots)

#endif
