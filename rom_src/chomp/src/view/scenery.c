#include "view/scenery.h"

#include <engine/frame.h>
#include <engine/screen.h>
#include <engine/text.h>
#include <engine/zx0.h>
#include <string.h>

#include "assets/walls.h"
#include "rules/food.h"
#include "rules/play.h"
#include "rules/player.h"
#include "view/icons.h"

#define POINTS_REFRESHES 20
#define PELLET_BLINK_BITS 0x18 // Lit for 24 frames in 32.
#define WALLS_PICTURE(tile) (&walls_tiles[((tile) - walls_TILE_ORIGIN) * VRAM_TILE_BYTES])
#define CELL_AT(column, row)                                                                       \
    (BKG_AT(0, SCENERY_TOP_ROW) + (uint16_t)(row) * VRAM_MAP_WIDTH + (column))

static uint8_t tiles[BOARD_CELLS], attributes[BOARD_CELLS];
static uint8_t banner_column, banner_width;
static uint8_t points_refreshes_left;
static bool points_due;
static bool fruit_shown;

static void light_pellets(bool lit) {
    const uint8_t *tile = lit ? WALLS_PICTURE(mazes_TILE_PELLET) : WALLS_PICTURE(mazes_TILE_FLOOR);
    vram_link(BKG_TILE_AT(mazes_TILE_PELLET), VRAM_TILE_BYTES, tile);
}

static void draw_fruit(void) {
    uint8_t *at = CELL_AT(maze.fruit.column, maze.fruit.row);
    fruit_shown = fruit_frames;
    if (fruit_shown)
        icon_put(at, ICON_FRUIT(level_rules.fruit));
    else
        tile_put(at, mazes_TILE_FRUIT, walls_PALETTE_ORIGIN);
}

void scenery_draw(void) {
    zx0_decompress(maze.map, tiles);
    frame_next();
    zx0_decompress(maze.map_attributes, attributes);
    frame_next();
    screen_draw(CELL_AT(0, 0), mazes_COLUMNS, mazes_ROWS, tiles, attributes, 0);
    frame_next();
    banner_width = 0;
    scenery_settle();
}

void scenery_settle(void) {
    points_due = false;
    banner_hide();
    light_pellets(true);
    draw_fruit();
}

static uint8_t *open_banner(uint8_t centre, uint8_t width, uint8_t icon) {
    banner_hide();
    banner_width = width;
    uint8_t half = width >> 1;
    banner_column = centre < half ? 0 : centre - half;
    if (banner_column > mazes_COLUMNS - width)
        banner_column = mazes_COLUMNS - width;
    text_attribute = icon_palette(icon);
    return CELL_AT(banner_column, maze.fruit.row);
}

void banner_show(const char *text, uint8_t icon) {
    text_print(open_banner(mazes_COLUMNS / 2, strlen(text), icon), text);
}

void banner_show_level(void) {
    static const char label[] = "LEVEL ";
    uint8_t digits = level < 10 ? 1 : level < 100 ? 2 : 3;
    uint8_t *at = open_banner(mazes_COLUMNS / 2, sizeof label - 1 + digits, ICON_YELLOW);
    text_print(at, label);
    text_number(at + sizeof label - 1, digits, level);
}

void banner_hide(void) {
    points_refreshes_left = 0;
    if (!banner_width)
        return;
    uint8_t *at = CELL_AT(banner_column, maze.fruit.row);
    uint16_t cell = board_cell(banner_column, maze.fruit.row);
    if (frame_in_color) {
        vram_bank(1);
        vram_link(at, banner_width, attributes + cell);
        vram_bank(0);
    }
    uint8_t *tile = vram_reserve(at, banner_width);
    for (; banner_width; banner_width--, cell++)
        *tile++ = board_cells[cell] == mazes_CELL_FLOOR ? mazes_TILE_FLOOR : tiles[cell];
    if (fruit_shown)
        draw_fruit();
}

static void show_points(void) {
    uint16_t points = level_rules.fruit_points;
    uint8_t width = points < 1000 ? 3 : 4;
    text_number(open_banner(maze.fruit.column, width, ICON_RED), width, points);
    points_refreshes_left = POINTS_REFRESHES;
    fruit_shown = false;
}

void scenery_show_events(void) {
    if (play_events & (EVENT_DOT | EVENT_PELLET))
        vram_put(CELL_AT(ACTOR_COLUMN(player), ACTOR_ROW(player)), mazes_TILE_FLOOR);
    if (play_events & EVENT_FRUIT)
        points_due = true;
}

void scenery_refresh(void) {
    if (points_due) {
        points_due = false;
        show_points();
    } else if (fruit_shown != (fruit_frames != 0)) {
        draw_fruit();
    } else if (points_refreshes_left && --points_refreshes_left == 0) {
        banner_hide();
    } else {
        light_pellets(frame_count & PELLET_BLINK_BITS);
    }
}
