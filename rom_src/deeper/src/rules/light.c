#include "rules/light.h"

#include <engine/frame.h>
#include <string.h>

// Room round the maze, so that the light's square needs no clipping.
#define MARGIN (MAX_FOG_RADIUS - 1)
#define SEEN_SIDE (MAX_MAZE_SIDE + 2 * MARGIN)

uint8_t light_x, light_y;
uint8_t fog_radius;
Area lit_cells;

static bool seen[SEEN_SIDE][MAZE_STRIDE];

bool light_has_seen(uint8_t x, uint8_t y) {
    return seen[(uint8_t)(y + MARGIN)][(uint8_t)(x + MARGIN)];
}

void light_reset(uint8_t radius) {
    fog_radius = radius;
    lit_cells.width = lit_cells.height = (uint8_t)(radius << 1) + 1;
    light_x = 0;
    for (uint8_t y = 0; y != SEEN_SIDE; ++y) {
        memset(seen[y], false, SEEN_SIDE);
        frame_yield();
    }
}

// Unrolled, because the frame in which the light moves is the busiest.
static void mark_row(bool *cell) {
    *cell++ = true;
    *cell++ = true;
    *cell++ = true;
    if (fog_radius == MAX_FOG_RADIUS) {
        *cell++ = true;
        *cell = true;
    }
}

static void mark_seen(void) {
    bool *row = &seen[(uint8_t)(lit_cells.top + MARGIN)][(uint8_t)(lit_cells.left + MARGIN)];
    for (uint8_t rows = lit_cells.height; rows; --rows) {
        mark_row(row);
        row += MAZE_STRIDE;
    }
}

bool light_move(uint8_t x, uint8_t y) {
    if (x == light_x && y == light_y)
        return false;
    light_x = x;
    light_y = y;
    lit_cells.left = x - fog_radius;
    lit_cells.top = y - fog_radius;
    mark_seen();
    return true;
}
