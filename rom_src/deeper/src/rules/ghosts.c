#include "rules/ghosts.h"

#include <gb/gb.h> // GBDK's <stddef.h> must follow it, or NULL is defined twice.
#include <stddef.h>
#include <string.h>

#include "assets/tuning.h"
#include "rules/ghosts_act.h"
#include "rules/level.h"
#include "rules/light.h"
#include "rules/maze.h"
#include "rules/player.h"

// Whether |a - b| < limit, for values that wrap at 256.
#define NEARER_THAN(a, b, limit) ((uint8_t)((a) - (b) + ((limit) - 1)) < (uint8_t)(2 * (limit) - 1))

_Static_assert(offsetof(Walker, px) == 4 && offsetof(Walker, near) == 8 &&
                   offsetof(Ghost, awake) == 12 && sizeof(Ghost) == 14,
               "a Ghost has changed: update ghost.inc and walker_move.s");
_Static_assert(EVENT_WAKE == 1 << 3 && EVENT_CAUGHT == 1 << 4 && MAZE_STRIDE == 32 && !CELL_WALL,
               "update the numbers at the top of ghosts_act.s");

Ghost ghosts[MAX_GHOSTS];
uint8_t ghost_count;
bool ghosts_stirring;

uint8_t ghosts_cooldown;
Area deadly_pixels = {.width = 2 * tuning_CATCH_WIDTH - 1, .height = 2 * tuning_CATCH_HEIGHT - 1};

static bool is_crowded(const Cell *room) {
    const Ghost *ghost = ghosts;
    for (uint8_t left = ghost_count; left; --left, ++ghost) {
        if (NEARER_THAN(ghost->walker.at.x, room->x, tuning_GHOST_SPACING) &&
            NEARER_THAN(ghost->walker.at.y, room->y, tuning_GHOST_SPACING))
            return true;
    }
    return false;
}

void ghosts_reset(uint8_t count, uint8_t cooldown_frames) {
    Ghost *ghost = ghosts;
    memset(ghosts, 0, sizeof ghosts);
    ghosts_stirring = true;
    ghosts_cooldown = cooldown_frames;
    for (ghost_count = 0; ghost_count != count; ++ghost_count, ++ghost) {
        Cell room;
        do
            maze_pick_far_room(&room);
        while (is_crowded(&room));
        walker_place(&ghost->walker, room.x, room.y);
        ghost->wait_frames = cooldown_frames;
        cooldown_frames += tuning_GHOST_STAGGER_FRAMES;
    }
}

void ghosts_update(bool light_moved) {
    if (!ghosts_stirring && !light_moved)
        return;
    ghosts_stirring = false;
    deadly_pixels.left = player.px - (tuning_CATCH_WIDTH - 1);
    deadly_pixels.top = player.py - (tuning_CATCH_HEIGHT - 1);
    if (ghost_count)
        ghosts_act(ghost_count);
}
