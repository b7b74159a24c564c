#include "assets/tuning.h"
#include "rules/ghost.h"
#include "rules/steering.h"
#include "rules/target.h"

// Eyes move a whole pixel every frame, and this many 1/256 px on top.
#define EYES_EXTRA_SPEED 128

// The ghost being moved. The CPU reads a static far more quickly than an argument on the stack.
static Actor *ghost;

static uint8_t blinky_speed(void) {
    uint16_t speed = level_rules.ghost;
    if (blinky_is_elroy())
        speed += tuning_ELROY_GAIN;
    if (dots_left <= (uint8_t)(level_plan.elroy_dots / 2))
        speed += tuning_ELROY_GAIN;
    return speed > UINT8_MAX ? UINT8_MAX : speed;
}

static uint8_t roaming_speed(void) {
    const OpenRoad *road = &maze_plan->open_road[ACTOR_ROW(ghost)];
    uint8_t x = ghost->x;
    if (x < road->first_x || x >= road->end_x)
        return level_rules.tunnel;
    if (ghost->frightened)
        return level_rules.ghost_fright;
    return ghost == &ghosts[BLINKY] ? blinky_speed() : level_rules.ghost;
}

static uint8_t choose_direction(void) {
    uint8_t exits = maze.exits[actor_cell(ghost)];
    if (ghost->turned_back && (exits & ghost->direction))
        return ghost->direction;
    exits = steering_onward(exits, ghost->direction);
    if (!(uint8_t)(exits & (exits - 1)))
        return exits;
    steering_from(ghost);
    if (ghost->frightened)
        return target_is_too_close() ? steering_farthest(exits) : steering_random(exits);
    target_choose(ghost->name);
    return steering_nearest(exits);
}

static void roam(void) {
    if (!actor_is_due(ghost, roaming_speed()))
        return;
    if (actor_at_centre(ghost))
        ghost->direction = choose_direction();
    ghost->turned_back = false;
    actor_step(ghost);
}

static void leave_house(void) {
    uint8_t door_x = maze.door.column * CELL_PX + CELL_CENTRE_PX;
    if (!actor_is_due(ghost, level_rules.tunnel))
        return;
    ghost->direction = ghost->x == door_x ? J_UP : ghost->x < door_x ? J_RIGHT : J_LEFT;
    actor_step(ghost);
    if (ghost->y == (uint8_t)(maze.blinky.row * CELL_PX + CELL_CENTRE_PX))
        ghost->state = GHOST_ROAMING;
}

static void step_home(void) {
    if (actor_at_centre(ghost)) {
        uint8_t way = maze.way_to_pinky[actor_cell(ghost)];
        if (!way) {
            ghost->state = GHOST_LEAVING;
            return;
        }
        ghost->direction = way;
    }
    actor_step(ghost);
}

void ghosts_move(void) {
    for (ghost = ghosts; ghost != ghosts + GHOST_COUNT; ghost++) {
        uint8_t state = ghost->state;
        if (state == GHOST_ROAMING) {
            roam();
        } else if (state == GHOST_LEAVING) {
            leave_house();
        } else if (state == GHOST_EYES) {
            step_home();
            if (actor_is_due(ghost, EYES_EXTRA_SPEED))
                step_home();
        }
    }
}
