#include "rules/actor.h"

const uint8_t direction_opposite[DIRECTION_TABLE_SIZE] = {
    [J_RIGHT] = J_LEFT, [J_LEFT] = J_RIGHT, [J_UP] = J_DOWN, [J_DOWN] = J_UP};
const int8_t direction_x[DIRECTION_TABLE_SIZE] = {[J_RIGHT] = 1, [J_LEFT] = -1};
const int8_t direction_y[DIRECTION_TABLE_SIZE] = {[J_UP] = -1, [J_DOWN] = 1};

void actor_place(Actor *actor, const mazes_point_t *point) {
    actor->x = point->column * CELL_PX + CELL_CENTRE_PX;
    actor->y = point->row * CELL_PX + CELL_CENTRE_PX;
    actor->direction = J_LEFT;
    actor->progress = 0;
}

bool actor_is_due(Actor *actor, uint8_t speed) {
    uint8_t progress = actor->progress + speed;
    actor->progress = progress;
    return progress < speed;
}

void actor_step(Actor *actor) {
    uint8_t direction = actor->direction;
    if (direction == J_UP)
        actor->y--;
    else if (direction == J_DOWN)
        actor->y++;
    else if (direction == J_LEFT)
        actor->x = (actor->x ? actor->x : BOARD_WIDTH_PX) - 1;
    else if (++actor->x == BOARD_WIDTH_PX)
        actor->x = 0;
}

bool actor_at_centre(const Actor *actor) {
    return (uint8_t)(actor->x & (CELL_PX - 1)) == CELL_CENTRE_PX &&
           (uint8_t)(actor->y & (CELL_PX - 1)) == CELL_CENTRE_PX;
}

uint16_t actor_cell(const Actor *actor) {
    return BOARD_CELL(ACTOR_COLUMN(actor), ACTOR_ROW(actor));
}
