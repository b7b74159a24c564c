#include "rules/actor.h"

const uint8_t direction_opposite[J_DOWN + 1] = {
    [J_RIGHT] = J_LEFT, [J_LEFT] = J_RIGHT, [J_UP] = J_DOWN, [J_DOWN] = J_UP};

void actor_place(Actor *actor, const mazes_point_t *point) {
    actor->x = point->column * CELL_PX + CELL_CENTRE_PX;
    actor->y = point->row * CELL_PX + CELL_CENTRE_PX;
    actor->direction = J_LEFT;
    actor->progress = 0;
}
