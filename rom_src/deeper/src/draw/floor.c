#include "draw/floor.h"

#include <engine/frame.h>
#include <engine/screen.h>
#include <string.h>

#include "assets/floor_art.h"
#include "draw/floor_pairs.h"
#include "draw/floor_write.h"
#include "rules/light.h"
#include "rules/player.h"

// A cell's top half is two pairs of tiles. Each pair is crossed by one edge, with the cell below it
// and a neighbour above, so the cells to redraw are the lit ones and one more row and column. A
// jump adds two.
#define MAX_SPAN (2 * MAX_FOG_RADIUS + 4)

// The pair that is at each place of the background, by row and column modulo 16. One redraw covers
// fewer rows and columns than that, and all round it is black.
static uint8_t shown[256];

static FloorChange changes[2 * MAX_SPAN * MAX_SPAN];
static FloorChange *next_change;
static uint8_t change_count;

static uint8_t centre_x, centre_y; // Of the light in the picture being worked out.
static uint8_t first_x, columns;
static uint8_t row_y, rows_left;

// How the cells of this row and of the row before look. Entry 0 is the cell before first_x.
static uint8_t looks[MAX_SPAN + 1];
static uint8_t looks_before[MAX_SPAN + 1];

static uint8_t map_row, map_pair; // Where the next pair goes.

static uint8_t distance(uint8_t a, uint8_t b) {
    return a < b ? b - a : a - b;
}

static void plan(uint8_t from_x, uint8_t from_y, uint8_t to_x, uint8_t to_y) {
    uint8_t span = (uint8_t)(fog_radius << 1) + 2;
    centre_x = to_x;
    centre_y = to_y;
    first_x = (from_x < to_x ? from_x : to_x) - fog_radius;
    row_y = (from_y < to_y ? from_y : to_y) - fog_radius;
    columns = span + distance(from_x, to_x);
    rows_left = span + distance(from_y, to_y);
    next_change = changes;
    change_count = 0;
    memset(looks, LOOK_DARK, sizeof looks);
}

static void look_along_row(void) {
    uint8_t from_centre = distance(row_y, centre_y);
    memcpy(looks_before, looks, sizeof looks);
    memset(looks, LOOK_DARK, sizeof looks);
    if (from_centre > fog_radius)
        return;

    uint8_t x = centre_x - fog_radius;
    uint8_t last = fog_radius << 1;
    uint8_t *look = &looks[(uint8_t)(x - first_x + 1)];
    for (uint8_t i = 0; i <= last; ++i, ++x) {
        uint8_t cell = maze_cell(x, row_y);
        if (cell == CELL_WALL)
            *look++ = LOOK_PIT;
        else if (from_centre == fog_radius || i == 0 || i == last)
            *look++ = LOOK_DIM(cell);
        else
            *look++ = LOOK_BRIGHT(cell);
    }
}

static void record_change(uint8_t pair) {
    uint8_t *change = (uint8_t *)next_change++;
    uint16_t at = (uint16_t)BKG_AT((uint8_t)(map_pair << 1) & 31, map_row & 31);
    const uint8_t *tiles = floor_pair_tiles[pair];
    *change++ = at;
    *change++ = at >> 8;
    *change++ = *tiles++;
    *change = *tiles;
    ++change_count;
}

static void put_pair(uint8_t pair) {
    uint8_t *place = &shown[(uint8_t)((uint8_t)(map_row << 4) | (map_pair & 15))];
    if (*place != pair) {
        *place = pair;
        record_change(pair);
    }
}

static void compose_cell(uint8_t column) {
    uint8_t own = looks[(uint8_t)(column + 1)];
    uint8_t left = looks[column];
    uint8_t right = looks_before[(uint8_t)(column + 1)];
    uint8_t behind = looks_before[column];
    // The side of the cell behind hangs down into a pit on either hand.
    if (behind > LOOK_PIT) {
        if (left == LOOK_PIT)
            left = LOOK_PIT_UNDER(behind);
        if (right == LOOK_PIT)
            right = LOOK_PIT_UNDER(behind);
    }
    put_pair(floor_left_pairs[PAIR_INDEX(left, own)]);
    ++map_pair;
    put_pair(floor_right_pairs[PAIR_INDEX(right, own)]);
    ++map_row;
}

static void compose_row(void) {
    if (!rows_left)
        return;
    look_along_row();
    map_row = first_x + row_y - 1;
    map_pair = first_x - row_y - 1;
    for (uint8_t column = 0; column != columns; ++column)
        compose_cell(column);
    ++row_y;
    --rows_left;
}

static void compose_all(void) {
    while (rows_left) {
        frame_yield();
        compose_row();
    }
}

void floor_redraw(void) {
    screen_fill(BKG_AT(0, 0), 32, 32, floor_pair_tiles[PAIR_BLACK][0], floor_art_PALETTE_ORIGIN);
    memset(shown, PAIR_BLACK, sizeof shown);
    plan(light_x, light_y, light_x, light_y);
    compose_all();
    frame_yield();
    floor_present();
    // After a pause in mid-step there may be too few frames left to work out the next picture.
    frame_yield();
    floor_prepare();
    compose_all();
}

void floor_prepare(void) {
    frame_scroll_x = player.px - CAMERA_X;
    frame_scroll_y = player.py - CAMERA_Y;
    if (player.to_x != centre_x || player.to_y != centre_y)
        plan(player.x, player.y, player.to_x, player.to_y);
    compose_row();
    if (player.gait->frames < 2 * MAX_SPAN)
        compose_row();
}

void floor_present(void) {
    if (change_count && light_x == centre_x && light_y == centre_y) {
        floor_write(changes, change_count);
        change_count = 0;
    }
}
