#include "draw/panel.h"

#include <engine/screen.h>
#include <engine/text.h>
#include <string.h>

#include "assets/panel_art.h"
#include "draw/panel_tiles.h"
#include "game.h"
#include "rules/player.h"

#define BAR_COLUMNS (PANEL_COLUMNS - PANEL_BAR_COLUMN)
#define LEVEL_COLUMN 4

static uint8_t shown_stamina;

static void draw_bar(void) {
    uint8_t *tiles = vram_reserve(WIN_AT(PANEL_BAR_COLUMN, 1), BAR_COLUMNS);
    uint8_t tip = stamina >> 3;
    memcpy(tiles, &panel_empty[1][PANEL_BAR_COLUMN], BAR_COLUMNS);
    memcpy(tiles, &panel_full[PANEL_BAR_COLUMN], tip);
    tiles[tip] = panel_tips[stamina];
    shown_stamina = stamina;
}

void panel_open(void) {
    screen_fill(WIN_AT(0, 0), PANEL_COLUMNS, 2, panel_art_TILE_ORIGIN, panel_art_PALETTE_ORIGIN);
    screen_draw(WIN_AT(0, 0), PANEL_COLUMNS, 2, panel_empty[0], NULL, 0);
    text_number(WIN_AT(LEVEL_COLUMN, 1), level < 10 ? 1 : 2, level);
    draw_bar();
    move_win(DEVICE_WINDOW_PX_OFFSET_X, PANEL_TOP);
    SHOW_WIN;
}

void panel_update(void) {
    if (stamina != shown_stamina)
        draw_bar();
}
