#include "draw/floor.h"

#include <engine/frame.h>
#include <engine/screen.h>
#include <string.h>

#include "assets/floor_art.h"
#include "draw/floor_changes.h"
#include "draw/floor_pairs.h"
#include "rules/light.h"
#include "rules/player.h"

#define JUMP_CELLS 2

// A move's first frame is busy with starting it, so it takes cells only when a run leaves the other
// frames too many.
#define FIRST_FRAME_CELLS 4
#define FEW_CELLS 24

// How the cells look in the picture being worked out. The lit square is always in the middle, so
// the margin stays dark. It is wide enough for the cells that a jump leaves and their neighbours.
#define LOOKS_MARGIN (JUMP_CELLS + 1)
_Static_assert(LOOKS_SIDE == 2 * MAX_FOG_RADIUS + 1 + 2 * LOOKS_MARGIN, "the looks must fit");
static uint8_t looks[LOOKS_SIDE * LOOKS_SIDE];

static uint8_t centre_x, centre_y; // Of the light in that picture.

// A cell's top half also shows its upper neighbours. So the cells to redraw are those lit before or
// after the step, and one more row and column below them.
static uint8_t first_x, columns;
static uint8_t cells_left, columns_left;
static uint8_t cells_a_frame;

static uint8_t row_y;              // The next row to begin.
static uint8_t lit_row;            // The same, counted from the first row of the lit square.
static uint8_t look_row;           // Where in `looks` its part of the lit square would begin.
static uint8_t look_back;          // From there to the cell behind the first to be redrawn.
static const uint8_t *next_behind; // In `looks`: behind the next cell to be redrawn.

// Both return cells on one axis: how far the redraw reaches before the new lit square, and in all.
static uint8_t lead(uint8_t from, uint8_t to) {
    return from < to ? to - from : 0;
}

static uint8_t span(uint8_t from, uint8_t to) {
    return (from < to ? to - from : from - to) + lit_cells.width + 1;
}

static void plan(uint8_t from_x, uint8_t from_y) {
    columns = span(from_x, centre_x);
    columns_left = 0;
    cells_left = columns * span(from_y, centre_y);
    uint8_t before = lead(from_x, centre_x);
    first_x = centre_x - fog_radius - before;
    look_back = before + LOOKS_SIDE + 1;
    before = lead(from_y, centre_y);
    row_y = centre_y - fog_radius - before;
    lit_row = -before;
    look_row = (uint8_t)((uint8_t)(LOOKS_MARGIN - before) * LOOKS_SIDE) + LOOKS_MARGIN;
    floor_changes_clear();
}

// Unrolled, which halves its time.
static void look_dimly(uint8_t *look, const uint8_t *cell) {
    *look++ = floor_dim_looks[*cell++];
    *look++ = floor_dim_looks[*cell++];
    *look++ = floor_dim_looks[*cell++];
    if (fog_radius == MAX_FOG_RADIUS) {
        *look++ = floor_dim_looks[*cell++];
        *look = floor_dim_looks[*cell];
    }
}

static void brighten_inside(uint8_t *look) {
    for (uint8_t left = lit_cells.width - 2; left; --left)
        *++look |= LOOK_BRIGHT;
}

static void look_along_row(void) {
    uint8_t *look = &looks[look_row];
    // The first and last rows are all wall. In the others, column -1 is the row before's padding.
    if ((uint8_t)(row_y - 1) < (uint8_t)(maze_side - 2))
        look_dimly(look, &maze[row_y][centre_x] - fog_radius);
    else
        memset(look, LOOK_PIT, lit_cells.width);
    if (lit_row && lit_row != (uint8_t)(lit_cells.width - 1))
        brighten_inside(look);
}

static void begin_row(void) {
    if (lit_row < lit_cells.width)
        look_along_row();
    floor_changes_seek(first_x + row_y - 1, first_x - row_y - 1);
    next_behind = &looks[(uint8_t)(look_row - look_back)];
    columns_left = columns;
    ++row_y;
    ++lit_row;
    look_row += LOOKS_SIDE;
}

static void compose(uint8_t wanted) {
    cells_left -= wanted;
    while (wanted) {
        if (!columns_left)
            begin_row();
        uint8_t count = columns_left < wanted ? columns_left : wanted;
        floor_changes_add(next_behind, count);
        next_behind += count;
        columns_left -= count;
        wanted -= count;
    }
}

static void compose_all(void) {
    frame_yield();
    while (cells_left) {
        compose(1);
        floor_present();
        frame_yield();
    }
}

// Shares the cells among the frames until the light moves: seven more, or three during a run.
static void begin_composing(void) {
    if (player.half_way >= 8) {
        cells_a_frame = (cells_left >> 3) + 1;
        return;
    }
    cells_a_frame = (cells_left >> 2) + (cells_left >> 4) + 1;
    if (cells_left > FEW_CELLS)
        compose(FIRST_FRAME_CELLS);
}

// Returns whether that is a new place for the light.
static bool aim_at(uint8_t x, uint8_t y) {
    if (x == centre_x && y == centre_y)
        return false;
    centre_x = x;
    centre_y = y;
    return true;
}

void floor_redraw(void) {
    screen_fill(BKG_AT(0, 0), DEVICE_SCREEN_BUFFER_WIDTH, DEVICE_SCREEN_BUFFER_HEIGHT,
                floor_pair_tiles[PAIR_BLACK][0], floor_art_PALETTE_ORIGIN);
    frame_yield();
    floor_changes_forget();
    frame_yield();
    memset(looks, LOOK_DARK, sizeof looks);
    aim_at(light_x, light_y);
    plan(light_x, light_y);
    compose_all();
    // After a pause in mid-step there may be too few frames left to work out the next picture.
    floor_prepare();
    compose_all();
}

void floor_prepare(void) {
    frame_scroll_x = player.px - CAMERA_X;
    frame_scroll_y = player.py - CAMERA_Y;
    if (aim_at(player.to.x, player.to.y)) {
        plan(player.at.x, player.at.y);
        begin_composing();
    } else if (cells_left) {
        compose(cells_left < cells_a_frame ? cells_left : cells_a_frame);
    }
}

void floor_present(void) {
    if (light_x == centre_x && light_y == centre_y)
        floor_changes_write();
}
