#include "rules/house.h"

#include "rules/ghost.h"

static const uint8_t *dots_needed; // By the next to leave.
static Actor *next;
static uint8_t dots_eaten;
static uint16_t idle_frames;

void house_reset(bool after_death) {
    dots_needed = after_death ? maze_plan->house_dots_after_death : level_plan.house_dots;
    next = &ghosts[PINKY];
    dots_eaten = 0;
    idle_frames = 0;
}

void house_count_dot(void) {
    dots_eaten++;
    idle_frames = 0;
}

void house_tick(void) {
    if (next == ghosts + GHOST_COUNT)
        return;
    if (++idle_frames >= level_rules.idle_time)
        idle_frames = 0;
    else if (dots_eaten < *dots_needed)
        return;
    if (next->state == GHOST_WAITING)
        next->state = GHOST_LEAVING;
    next++;
    dots_needed++;
}
