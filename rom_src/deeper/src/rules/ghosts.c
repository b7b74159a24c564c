#include "rules/ghosts.h"

#include <string.h>

#include "assets/tuning.h"
#include "rules/gaits.h"
#include "rules/level.h"
#include "rules/light.h"
#include "rules/maze.h"
#include "rules/player.h"

// Whether |a - b| < limit, for values that wrap at 256.
#define NEARER_THAN(a, b, limit) ((uint8_t)((a) - (b) + ((limit) - 1)) < (uint8_t)(2 * (limit) - 1))

Ghost ghosts[MAX_GHOSTS];
uint8_t ghost_count;
bool ghosts_stirring;

static uint8_t cooldown;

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
    cooldown = cooldown_frames;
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

static uint8_t best_gap, best_direction;
static const uint8_t *hunter_cell;

// Weighs the step that closes a gap along one axis. `direction` is that axis's positive one.
static void consider(int8_t gap, uint8_t direction) {
    uint8_t width = gap;
    if (gap < 0) {
        width = -gap;
        direction += MINUS_X;
    }
    if (width < best_gap || (width == best_gap && direction > best_direction))
        return;
    if (hunter_cell[maze_offsets[direction]] != CELL_WALL) {
        best_gap = width;
        best_direction = direction;
    }
}

// A step shortens the squared distance only if it closes a gap along one axis, and shortens it most
// on the axis with the wider gap. So there are two candidates, and no squares to work out.
static void hunt(Walker *walker) {
    uint8_t x = walker->near.x, y = walker->near.y;
    hunter_cell = &maze[y][x];
    best_gap = 0;
    consider(light_x - x, PLUS_X);
    consider(light_y - y, PLUS_Y);
    if (best_gap)
        walker_start(walker, gait_drift[best_direction]);
}

static bool is_lit(const Cell *cell) {
    return LIGHT_SPANS(*cell);
}

static void look_for_capture(const Walker *walker) {
    if (NEARER_THAN(walker->px, player.px, tuning_CATCH_WIDTH) &&
        NEARER_THAN(walker->py, player.py, tuning_CATCH_HEIGHT))
        level_events |= EVENT_CAUGHT;
}

static void wake(Ghost *ghost) {
    ghost->awake = true;
    level_events |= EVENT_WAKE;
}

static void update_moving(Ghost *ghost) {
    ghosts_stirring = true;
    ghost->wait_frames = cooldown;
    walker_advance(&ghost->walker);
    if (is_lit(&ghost->walker.near)) {
        if (!ghost->awake)
            wake(ghost);
        look_for_capture(&ghost->walker);
    } else {
        ghost->awake = false;
    }
}

static void update_in_light(Ghost *ghost) {
    ghosts_stirring = true;
    if (!ghost->awake)
        wake(ghost);
    if (ghost->wait_frames)
        --ghost->wait_frames;
    else
        hunt(&ghost->walker);
    look_for_capture(&ghost->walker);
}

static void update(Ghost *ghost) {
    if (ghost->walker.frames_left)
        update_moving(ghost);
    else if (LIGHT_SPANS(ghost->walker.near)) // Quicker than is_lit(), for the many that sleep.
        update_in_light(ghost);
    else
        ghost->awake = false;
}

void ghosts_update(bool light_moved) {
    if (!ghosts_stirring && !light_moved)
        return;
    ghosts_stirring = false;
    Ghost *ghost = ghosts;
    for (uint8_t left = ghost_count; left; --left, ++ghost)
        update(ghost);
}
