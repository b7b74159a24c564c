// The ghosts' rules. A ghost sleeps in the dark: it neither hunts nor counts down its wait.
#ifndef RULES_GHOSTS_H
#define RULES_GHOSTS_H

#include <stdbool.h>
#include <stdint.h>

#include "rules/walker.h"

#define MAX_GHOSTS 8

// ghost.inc repeats the offsets for assembly.
typedef struct {
    Walker walker;
    bool awake; // Its nearest cell is in the light.
    uint8_t wait_frames;
} Ghost;

extern Ghost ghosts[MAX_GHOSTS];
extern uint8_t ghost_count;

// False when none is awake or moving. They then cost no time until the light moves.
extern bool ghosts_stirring;

// Scatters ghosts over the far rooms of the maze, from engine/random.h.
void ghosts_reset(uint8_t count, uint8_t cooldown_frames);

// Plays one frame, after the player and the light have moved. It may add to `level_events`.
void ghosts_update(bool light_moved);

#endif
