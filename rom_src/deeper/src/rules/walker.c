#include "rules/walker.h"

const int8_t direction_dx[DIRECTIONS] = {1, 0, -1, 0};
const int8_t direction_dy[DIRECTIONS] = {0, 1, 0, -1};

#define CELL_PX(x, y) ((uint8_t)((uint8_t)((x) - (y)) << 4))
#define CELL_PY(x, y) ((uint8_t)((uint8_t)((x) + (y)) << 3))

void walker_place(Walker *walker, uint8_t x, uint8_t y) {
    walker->x = x;
    walker->y = y;
    walker->near_x = x;
    walker->near_y = y;
    walker->to_x = x;
    walker->to_y = y;
    walker->px = CELL_PX(x, y);
    walker->py = CELL_PY(x, y);
    walker->frame = 0;
}

void walker_start(Walker *walker, const Gait *gait) {
    uint8_t cells = gait->cells;
    walker->gait = gait;
    do {
        walker->to_x += direction_dx[walker->direction];
        walker->to_y += direction_dy[walker->direction];
    } while (--cells);
    walker_advance(walker);
}

static void shift(Walker *walker, uint8_t across) {
    uint8_t direction = walker->direction;
    uint8_t down = across >> 1;
    if (direction >= MINUS_X)
        down = -down;
    if (direction == PLUS_Y || direction == MINUS_X)
        across = -across;
    walker->px = CELL_PX(walker->x, walker->y) + across;
    walker->py = CELL_PY(walker->x, walker->y) + down;
}

void walker_advance(Walker *walker) {
    uint8_t frames = walker->gait->frames;
    uint8_t frame = ++walker->frame;
    if (frame == frames) {
        walker_place(walker, walker->to_x, walker->to_y);
        return;
    }
    if (frame == (uint8_t)(frames >> 1)) {
        walker->near_x = walker->to_x;
        walker->near_y = walker->to_y;
    }
    shift(walker, walker->gait->travel[(uint8_t)(frame - 1)]);
}
