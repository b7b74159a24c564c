#include "draw/panel.h"

#include <engine/screen.h>
#include <engine/text.h>

#include "assets/panel_art.h"
#include "draw/panel_tiles.h"
#include "game.h"
#include "rules/player.h"

#define TIP_COLUMN(points) ((uint8_t)(PANEL_BAR_COLUMN + ((points) >> 3)))
#define LEVEL_COLUMN 4

static uint8_t shown_stamina;

// Redraws from the bar's old tip to its new one.
static void draw_bar(void) {
    uint8_t *const row = WIN_AT(0, 1);
    uint8_t tip = TIP_COLUMN(stamina), old_tip = TIP_COLUMN(shown_stamina);
    if (tip > old_tip)
        vram_link(row + old_tip, tip - old_tip, panel_full + old_tip);
    else if (tip < old_tip)
        vram_link(row + tip + 1, old_tip - tip, panel_empty[1] + tip + 1);
    vram_put(row + tip, panel_tips[stamina]);
    shown_stamina = stamina;
}

void panel_open(void) {
    screen_fill(WIN_AT(0, 0), PANEL_COLUMNS, 2, panel_art_TILE_ORIGIN, panel_art_PALETTE_ORIGIN);
    screen_draw(WIN_AT(0, 0), PANEL_COLUMNS, 2, panel_empty[0], NULL, 0);
    text_number(WIN_AT(LEVEL_COLUMN, 1), level < 10 ? 1 : 2, level);
    shown_stamina = 0;
    draw_bar();
    move_win(DEVICE_WINDOW_PX_OFFSET_X, PANEL_TOP);
    SHOW_WIN;
}

void panel_update(void) {
    if (stamina != shown_stamina)
        draw_bar();
}
