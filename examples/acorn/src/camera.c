#include "camera.h"

#include <engine/frame.h>
#include <engine/vram.h>

#include "assets/level.h"

// A view that is not on a cell's edge shows part of one more cell.
#define VIEW_COLUMNS (VIEW_WIDTH / 8 + 1)
#define VIEW_ROWS (VIEW_HEIGHT / 8 + 1)

// Where on screen the followed place may be before the view moves.
#define ROOM_LEFT 68
#define ROOM_RIGHT 76
#define ROOM_TOP 56
#define ROOM_BOTTOM 96

// At most a cell, so that a frame uncovers one column and one row.
#define MOST_PIXELS_A_FRAME 4

// One pixel short, so that the extra column and row are always inside the map.
#define LAST_X (level_WIDTH - VIEW_WIDTH - 1)
#define LAST_Y (level_HEIGHT - VIEW_HEIGHT - 1)

int16_t camera_x, camera_y;

static uint8_t left_column, top_row;

typedef void Copier(const uint8_t *cells, uint8_t column, uint8_t row);

static void copy_row(const uint8_t *cells, uint8_t column, uint8_t row) {
    vram_write(BKG_AT(column % 32u, row % 32u), VIEW_COLUMNS, cells);
}

static void copy_column(const uint8_t *cells, uint8_t column, uint8_t row) {
    uint8_t *at = BKG_AT(column % 32u, row % 32u);
    for (uint8_t count = VIEW_ROWS; count; count--) {
        vram_put(at, *cells);
        cells += level_COLUMNS;
        at += VRAM_MAP_WIDTH;
        if (at > BKG_AT(31, 31))
            at -= 32 * VRAM_MAP_WIDTH;
    }
}

static void uncover(Copier *copy, uint8_t column, uint8_t row) {
    uint16_t first = row * level_COLUMNS + column;
    copy(level_map + first, column, row);
    if (frame_in_color) {
        vram_bank(1);
        copy(level_map_attributes + first, column, row);
        vram_bank(0);
    }
}

static uint16_t lesser(uint16_t a, uint16_t b) {
    return a < b ? a : b;
}

static void look_from(int16_t x, int16_t y) {
    frame_scroll_x = camera_x = x < 0 ? 0 : lesser(x, LAST_X);
    frame_scroll_y = camera_y = y < 0 ? 0 : lesser(y, LAST_Y);
    left_column = (uint16_t)camera_x / 8;
    top_row = (uint16_t)camera_y / 8;
}

static int8_t step(int16_t on_screen, uint8_t least, uint8_t most) {
    if (on_screen < least)
        return -lesser(least - on_screen, MOST_PIXELS_A_FRAME);
    return on_screen > most ? lesser(on_screen - most, MOST_PIXELS_A_FRAME) : 0;
}

void camera_jump(int16_t x, int16_t y) {
    look_from(x - ROOM_LEFT, y - ROOM_BOTTOM);
    for (uint8_t row = 0; row < VIEW_ROWS; row++) {
        if (row % 2u == 0)
            frame_next();
        uncover(copy_row, left_column, top_row + row);
    }
}

void camera_follow(int16_t x, int16_t y) {
    uint8_t old_column = left_column, old_row = top_row;
    look_from(camera_x + step(x - camera_x, ROOM_LEFT, ROOM_RIGHT),
              camera_y + step(y - camera_y, ROOM_TOP, ROOM_BOTTOM));
    if (top_row != old_row)
        uncover(copy_row, left_column, top_row < old_row ? top_row : top_row + VIEW_ROWS - 1);
    if (left_column != old_column)
        uncover(copy_column,
                left_column < old_column ? left_column : left_column + VIEW_COLUMNS - 1, top_row);
}
