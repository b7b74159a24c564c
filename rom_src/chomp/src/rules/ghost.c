#include "rules/ghost.h"

#include <string.h>

Actor ghosts[GHOST_COUNT];

void ghosts_reset(void) {
    static const mazes_point_t *const starts[] = {&maze.blinky, &maze.pinky, &maze.inky,
                                                  &maze.clyde};
    memset(ghosts, 0, sizeof ghosts);
    for (uint8_t name = BLINKY; name != GHOST_COUNT; name++) {
        actor_place(&ghosts[name], starts[name]);
        ghosts[name].state = name == BLINKY ? GHOST_ROAMING : GHOST_WAITING;
    }
}

#define REVERSE(name)                                                                              \
    if (ghosts[name].state == GHOST_ROAMING) {                                                     \
        ghosts[name].direction = direction_opposite[ghosts[name].direction];                       \
        ghosts[name].turned_back = !ghosts[name].turned_back;                                      \
    }

void ghosts_reverse(void) {
    FOR_EACH_GHOST(REVERSE);
}

#define FRIGHTEN(name)                                                                             \
    if (ghosts[name].state != GHOST_EYES)                                                          \
        ghosts[name].frightened = frightened;

void ghosts_frighten(bool frightened) {
    FOR_EACH_GHOST(FRIGHTEN);
}
