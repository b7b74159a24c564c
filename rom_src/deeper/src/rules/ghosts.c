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

static uint8_t cooldown;

static bool is_crowded(const Cell *room) {
    const Ghost *ghost = ghosts;
    for (uint8_t left = ghost_count; left; --left, ++ghost) {
        if (NEARER_THAN(ghost->walker.x, room->x, tuning_GHOST_SPACING) &&
            NEARER_THAN(ghost->walker.y, room->y, tuning_GHOST_SPACING))
            return true;
    }
    return false;
}

void ghosts_reset(uint8_t count, uint8_t cooldown_frames) {
    Ghost *ghost = ghosts;
    memset(ghosts, 0, sizeof ghosts);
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

// A step shortens the squared distance only if it closes a gap along one axis, and shortens it most
// on the axis with the wider gap. So there are two candidates, and no squares to work out.
static void hunt(Walker *walker) {
    uint8_t x = walker->x, y = walker->y;
    const uint8_t *cell = &maze[y][x];
    uint8_t along_x = PLUS_X, gap_x = light_x - x;
    uint8_t along_y = PLUS_Y, gap_y = light_y - y;
    if (light_x < x) {
        along_x = MINUS_X;
        gap_x = -gap_x;
    }
    if (light_y < y) {
        along_y = MINUS_Y;
        gap_y = -gap_y;
    }
    if (cell[maze_offsets[along_x]] == CELL_WALL)
        gap_x = 0;
    if (cell[maze_offsets[along_y]] == CELL_WALL)
        gap_y = 0;
    if (!(gap_x | gap_y))
        return;
    walker->direction = gap_x > gap_y || (gap_x == gap_y && along_x < along_y) ? along_x : along_y;
    walker_start(walker, &gait_ghost);
}

static bool is_lit(const Walker *walker) {
    return LIGHT_SPANS(walker->near_x, light_x) && LIGHT_SPANS(walker->near_y, light_y);
}

static void update_awake(Ghost *ghost, bool rested) {
    if (!ghost->awake) {
        ghost->awake = true;
        level_events |= EVENT_WAKE;
    }
    if (rested) {
        if (ghost->wait_frames)
            --ghost->wait_frames;
        else
            hunt(&ghost->walker);
    }
    if (NEARER_THAN(ghost->walker.px, player.px, tuning_CATCH_WIDTH) &&
        NEARER_THAN(ghost->walker.py, player.py, tuning_CATCH_HEIGHT))
        level_events |= EVENT_CAUGHT;
}

static void update(Ghost *ghost) {
    bool rested = !ghost->walker.frame;
    if (!rested) {
        walker_advance(&ghost->walker);
        ghost->wait_frames = cooldown;
    }
    if (is_lit(&ghost->walker))
        update_awake(ghost, rested);
    else
        ghost->awake = false;
}

void ghosts_update(void) {
    Ghost *ghost = ghosts;
    for (uint8_t left = ghost_count; left; --left)
        update(ghost++);
}
