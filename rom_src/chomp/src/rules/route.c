#include "rules/route.h"

#include "rules/target.h"

bool route_frightened, route_turned_back;

uint8_t route_choose(uint8_t name, uint8_t direction) {
    static uint8_t exits;
    exits = board_exits[board_cell(steering_column, steering_row)];
    if (route_turned_back && (exits & direction))
        return direction;
    exits = steering_onward(exits, direction);
    if (steering_exit_counts[exits] == 1)
        return exits;
    if (route_frightened)
        return target_is_too_close() ? steering_farthest(exits) : steering_random(exits);
    target_choose(name);
    return steering_nearest(exits);
}
