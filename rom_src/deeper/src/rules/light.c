#include "rules/light.h"

#include <engine/frame.h>
#include <string.h>

// Room round the maze, so that the light's square needs no clipping.
#define MARGIN (MAX_FOG_RADIUS - 1)
#define SEEN_SIDE (MAX_MAZE_SIDE + 2 * MARGIN)

uint8_t light_x, light_y;
uint8_t fog_radius;

static bool seen[SEEN_SIDE][MAZE_STRIDE];

bool light_has_seen(uint8_t x, uint8_t y) {
    return seen[(uint8_t)(y + MARGIN)][(uint8_t)(x + MARGIN)];
}

void light_reset(uint8_t radius) {
    fog_radius = radius;
    light_x = 0;
    for (uint8_t y = 0; y != SEEN_SIDE; ++y) {
        memset(seen[y], false, SEEN_SIDE);
        frame_yield();
    }
}

void light_move(uint8_t x, uint8_t y) {
    if (x == light_x && y == light_y)
        return;
    light_x = x;
    light_y = y;

    uint8_t side = (uint8_t)(fog_radius << 1) + 1;
    bool *row = &seen[(uint8_t)(y + MARGIN - fog_radius)][(uint8_t)(x + MARGIN - fog_radius)];
    for (uint8_t rows = side; rows; --rows) {
        memset(row, true, side);
        row += MAZE_STRIDE;
    }
}
