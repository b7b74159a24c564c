#include "draw/chart.h"

#include <engine/frame.h>
#include <engine/sprite.h>
#include <engine/vram.h>
#include <string.h>

#include "assets/floor_art.h"
#include "draw/actors.h"
#include "rules/light.h"
#include "rules/player.h"
#include "scenes/pause.h"

// A cell is an 8x4 diamond. The map is drawn a column of tiles at a time, and each column holds one
// diagonal of the maze and half of the diagonal on either side.
#define TOP_ROW 3
#define ROWS 11
#define DIAMOND_ROWS 4
#define BLINK_BITS 0x18 // The player's mark shows for 24 frames in 32.

static const uint8_t diamond_parts[3][DIAMOND_ROWS] = {
    {0x80, 0xE0, 0xE0, 0x80},
    {0x18, 0x7E, 0x7E, 0x18},
    {0x01, 0x07, 0x07, 0x01},
};

static uint8_t strip[ROWS * VRAM_TILE_BYTES];
static uint8_t next_tile;

static Sprite player_mark = pause_marks_art_SPRITE(0);
static Sprite hatch_mark = pause_marks_art_SPRITE(1);

// The pixel row of the strip at which a cell begins.
static uint8_t cell_top(uint8_t x, uint8_t y) {
    return (uint8_t)((uint8_t)(x + y - maze_side) << 1) + ROWS * 4;
}

static void draw_mark(Sprite *mark, uint8_t x, uint8_t y, uint8_t frame) {
    mark->x = SCREENWIDTH / 2 + (uint8_t)((uint8_t)(x - y) << 2);
    mark->y = TOP_ROW * 8 + DIAMOND_ROWS / 2 + cell_top(x, y);
    sprite_draw(mark, marks_art_metasprites[frame]);
}

// Black is both planes set. Clearing the first leaves dark grey, and the second light grey.
static void plot_cell(uint8_t x, uint8_t y, const uint8_t *part) {
    uint8_t cell = maze[y][x];
    uint8_t *plane = &strip[(uint8_t)(cell_top(x, y) << 1)];
    if (cell != CELL_WALL)
        ++plane;
    for (uint8_t rows = DIAMOND_ROWS; rows; --rows) {
        *plane ^= *part++;
        plane += 2;
    }
    if (cell == CELL_HATCH)
        draw_mark(&hatch_mark, x, y, MARK_HATCH);
}

static void plot_diagonal(uint8_t x_minus_y, const uint8_t *part) {
    for (uint8_t y = 0; y != maze_side; ++y) {
        uint8_t x = y + x_minus_y;
        if (x < maze_side && light_has_seen(x, y))
            plot_cell(x, y, part);
        frame_yield();
    }
}

static bool is_black(const uint8_t *tile) {
    uint8_t planes = 0xFF;
    for (uint8_t left = VRAM_TILE_BYTES; left; --left)
        planes &= *tile++;
    return planes == 0xFF;
}

static void show_strip(uint8_t *at) {
    for (const uint8_t *tile = strip; tile != strip + sizeof strip; tile += VRAM_TILE_BYTES) {
        if (!is_black(tile)) {
            vram_write(BKG_TILE_AT(next_tile), VRAM_TILE_BYTES, tile);
            vram_put(at, next_tile++);
            vram_flush();
        }
        at += VRAM_MAP_WIDTH;
        frame_yield();
    }
}

void chart_draw(void) {
    uint8_t x_minus_y = (uint8_t)-DEVICE_SCREEN_WIDTH;
    next_tile = floor_art_TILE_ORIGIN;
    for (uint8_t column = 0; column != DEVICE_SCREEN_WIDTH; ++column) {
        memset(strip, 0xFF, sizeof strip);
        plot_diagonal(x_minus_y, diamond_parts[0]);
        plot_diagonal(++x_minus_y, diamond_parts[1]);
        plot_diagonal(++x_minus_y, diamond_parts[2]);
        show_strip(BKG_AT(column, TOP_ROW));
    }
}

void chart_update(void) {
    if ((frame_count & BLINK_BITS) != BLINK_BITS)
        draw_mark(&player_mark, light_x, light_y, MARK_PLAYER);
    else
        sprite_hide(&player_mark);
}
