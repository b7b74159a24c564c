#include "rules/play.h"

#include "assets/tuning.h"
#include "rules/food.h"
#include "rules/ghost.h"
#include "rules/house.h"
#include "rules/mode.h"
#include "rules/player.h"
#include "rules/score.h"

// Two actors close in by at most 2 px a frame, so they cannot cross this unnoticed.
#define TOUCH_PX 5
#define FIRST_GHOST_POINTS 200u

uint8_t play_events;
uint8_t freeze_frames;
Actor *eaten_ghost;
uint8_t ghost_chain;

void play_reset(bool after_death) {
    player_reset();
    ghosts_reset();
    mode_reset();
    house_reset(after_death);
    fruit_frames = 0;
    freeze_frames = 0;
    play_events = 0;
}

static uint8_t gap(uint8_t a, uint8_t b) {
    return a > b ? a - b : b - a;
}

static bool touches_player(const Actor *ghost) {
    uint8_t down = gap(ghost->y, player.y);
    if (down > TOUCH_PX)
        return false;
    uint8_t across = gap(ghost->x, player.x);
    if (across > BOARD_WIDTH_PX / 2)
        across = BOARD_WIDTH_PX - across;
    return (uint8_t)(across + down) <= TOUCH_PX;
}

static void eat_ghost(void) {
    eaten_ghost->state = GHOST_EYES;
    eaten_ghost->frightened = false;
    eaten_ghost->turned_back = false;
    score_add(FIRST_GHOST_POINTS << ghost_chain++);
    freeze_frames = tuning_FREEZE_TIME;
    play_events |= EVENT_GHOST_EATEN;
}

static void meet_ghosts(void) {
    eaten_ghost = 0;
    FOR_EACH_GHOST(ghost) {
        if (!touches_player(ghost) || ghost->state == GHOST_EYES)
            continue;
        if (!ghost->frightened) {
            play_events |= EVENT_CAUGHT;
            return;
        }
        eaten_ghost = ghost;
    }
    if (eaten_ghost)
        eat_ghost();
}

void play_tick(void) {
    play_events = 0;
    if (freeze_frames) {
        // Ghosts that were touched together are eaten in turn, before any can slip away.
        if (--freeze_frames == 0)
            meet_ghosts();
        return;
    }
    mode_tick();
    house_tick();
    player_move();
    food_tick();
    if (!dots_left) {
        play_events |= EVENT_CLEARED;
        return;
    }
    if (play_events & EVENT_PELLET) {
        ghost_chain = 0;
        mode_frighten();
    }
    ghosts_move();
    meet_ghosts();
}
