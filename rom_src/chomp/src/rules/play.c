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

// Most frames, a ghost is ruled out by this alone.
#define NEAR_PLAYERS_ROW(ghost) ((uint8_t)((ghost).y - player.y + TOUCH_PX) <= 2 * TOUCH_PX)

static uint8_t gap(uint8_t a, uint8_t b) {
    return a > b ? a - b : b - a;
}

static bool touches_player(uint8_t x, uint8_t y) {
    uint8_t across = gap(x, player.x);
    if (across > BOARD_WIDTH_PX / 2)
        across = BOARD_WIDTH_PX - across;
    return across <= TOUCH_PX && (uint8_t)(across + gap(y, player.y)) <= TOUCH_PX;
}

static void eat_ghost(void) {
    eaten_ghost->state = GHOST_EYES;
    eaten_ghost->frightened = false;
    eaten_ghost->turned_back = false;
    score_add(FIRST_GHOST_POINTS << ghost_chain++);
    freeze_frames = tuning_FREEZE_TIME;
    play_events |= EVENT_GHOST_EATEN;
}

static void meet(Actor *ghost) {
    if (ghost->frightened)
        eaten_ghost = ghost;
    else if (ghost->state != GHOST_EYES)
        play_events |= EVENT_CAUGHT;
}

#define MEET(name)                                                                                 \
    if (NEAR_PLAYERS_ROW(ghosts[name]) && touches_player(ghosts[name].x, ghosts[name].y))          \
        meet(&ghosts[name]);

static void meet_ghosts(void) {
    eaten_ghost = 0;
    FOR_EACH_GHOST(MEET)
    if (eaten_ghost && !(play_events & EVENT_CAUGHT))
        eat_ghost();
}

void play_tick(void) {
    play_events = 0;
    if (freeze_frames) {
        // Ghosts that were touched together are eaten in turn, before any can slip away.
        if (--freeze_frames == 0) {
            play_events = EVENT_TIME_UP;
            meet_ghosts();
        }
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
