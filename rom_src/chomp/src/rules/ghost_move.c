#include "assets/tuning.h"
#include "rules/ghost.h"
#include "rules/house.h"
#include "rules/route.h"

static uint8_t normal_speed;

static uint8_t faster(uint8_t speed) {
    return speed > UINT8_MAX - tuning_ELROY_GAIN ? UINT8_MAX : speed + tuning_ELROY_GAIN;
}

static uint8_t blinky_speed(void) {
    if (!blinky_is_elroy())
        return level_rules.ghost;
    uint8_t speed = faster(level_rules.ghost);
    uint8_t half = level_plan.elroy_dots >> 1;
    return dots_left <= half ? faster(speed) : speed;
}

static bool in_tunnel(uint8_t x, uint8_t row) {
    return x < road_first_x[row] || x >= road_end_x[row];
}

#define DEFINE_MOVE(name)                                                                          \
    static void move_##name(void) {                                                                \
        static uint8_t speed;                                                                      \
        if (ghosts[name].state != GHOST_ROAMING) {                                                 \
            house_move(&ghosts[name]);                                                             \
            return;                                                                                \
        }                                                                                          \
        if (in_tunnel(ghosts[name].x, ACTOR_ROW(ghosts[name])))                                    \
            speed = level_rules.tunnel;                                                            \
        else                                                                                       \
            speed = ghosts[name].frightened ? level_rules.ghost_fright : normal_speed;             \
        if (!ACTOR_IS_DUE(ghosts[name], speed))                                                    \
            return;                                                                                \
        if (ACTOR_AT_CENTRE(ghosts[name]))                                                         \
            ROUTE_CHOOSE(name);                                                                    \
        ghosts[name].turned_back = false;                                                          \
        ACTOR_STEP(ghosts[name]);                                                                  \
    }

FOR_EACH_GHOST(DEFINE_MOVE)

void ghosts_move(void) {
    normal_speed = blinky_speed();
    move_BLINKY();
    normal_speed = level_rules.ghost;
    move_PINKY();
    move_INKY();
    move_CLYDE();
}
