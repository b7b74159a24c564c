#include "rules/walker.h"

const int8_t direction_dx[DIRECTIONS] = {1, 0, -1, 0};
const int8_t direction_dy[DIRECTIONS] = {0, 1, 0, -1};

void walker_place(Walker *walker, uint8_t x, uint8_t y) {
    walker->frames_left = 0;
    walker->near.x = walker->to.x = walker->at.x = x;
    walker->near.y = walker->to.y = walker->at.y = y;
    walker->px = (uint8_t)(x - y) << 4;
    walker->py = (uint8_t)(x + y) << 3;
}
