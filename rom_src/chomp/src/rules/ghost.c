#include "rules/ghost.h"

#include <string.h>

Actor ghosts[GHOST_COUNT];

void ghosts_reset(void) {
    static const mazes_point_t *const starts[] = {&maze.blinky, &maze.pinky, &maze.inky,
                                                  &maze.clyde};
    memset(ghosts, 0, sizeof ghosts);
    uint8_t name = BLINKY;
    FOR_EACH_GHOST(ghost) {
        actor_place(ghost, starts[name]);
        ghost->state = name == BLINKY ? GHOST_ROAMING : GHOST_WAITING;
        ghost->name = name++;
    }
}

void ghosts_reverse(void) {
    FOR_EACH_GHOST(ghost) {
        if (ghost->state == GHOST_ROAMING) {
            ghost->direction = direction_opposite[ghost->direction];
            ghost->turned_back = !ghost->turned_back;
        }
    }
}

void ghosts_frighten(bool frightened) {
    FOR_EACH_GHOST(ghost) {
        if (ghost->state != GHOST_EYES)
            ghost->frightened = frightened;
    }
}
