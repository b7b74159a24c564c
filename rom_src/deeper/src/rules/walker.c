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

static void add_cells(Cell *cell, const int8_t *cells) {
    uint8_t dx = cells[0], dy = cells[1];
    cell->x += dx;
    cell->y += dy;
}

static void set_path(Walker *walker, Move move) {
    uint8_t frames = *move++;
    walker->frames_left = frames;
    walker->half_way = frames >> 1;
    walker->path = move;
}

void walker_start(Walker *walker, Move move) {
    set_path(walker, move);
    add_cells(&walker->to, move + 1);
    walker_advance(walker);
}
