#include "rules/ghost.h"
#include "rules/house.h"

// Eyes move a whole pixel every frame, and this many 1/256 px on top.
#define EYES_EXTRA_SPEED 128

#define CENTRE_OF(cell) ((uint8_t)((uint8_t)((cell) << 3) + CELL_CENTRE_PX))

// A copy of the ghost, at a fixed address.
static Actor mover;

static void step(void) {
    ACTOR_STEP(mover);
}

static void leave(void) {
    uint8_t door_x = CENTRE_OF(maze.door.column);
    if (!ACTOR_IS_DUE(mover, level_rules.tunnel))
        return;
    mover.direction = mover.x == door_x ? J_UP : mover.x < door_x ? J_RIGHT : J_LEFT;
    step();
    if (mover.y == CENTRE_OF(maze.blinky.row))
        mover.state = GHOST_ROAMING;
}

static void step_home(void) {
    if (ACTOR_AT_CENTRE(mover)) {
        uint8_t way = board_way_home[ACTOR_CELL(mover)];
        if (!way) {
            mover.state = GHOST_LEAVING;
            return;
        }
        mover.direction = way;
    }
    step();
}

// Assigning the struct would call memcpy(), which takes three times as long.
#define MOVING_MEMBERS(apply) apply(x) apply(y) apply(direction) apply(progress) apply(state)
#define LOAD(member) mover.member = *byte++;
#define STORE(member) *byte++ = mover.member;

static void load(const uint8_t *byte) {
    MOVING_MEMBERS(LOAD)
}

static void store(uint8_t *byte) {
    MOVING_MEMBERS(STORE)
}

void house_move(Actor *ghost) {
    load((const uint8_t *)ghost);
    if (mover.state == GHOST_LEAVING) {
        leave();
    } else if (mover.state == GHOST_EYES) {
        step_home();
        if (ACTOR_IS_DUE(mover, (uint8_t)EYES_EXTRA_SPEED))
            step_home();
    } else {
        return;
    }
    store((uint8_t *)ghost);
}
