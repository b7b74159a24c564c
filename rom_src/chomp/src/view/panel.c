#include "view/panel.h"

#include <engine/screen.h>
#include <engine/text.h>

#include "assets/icons.h"
#include "assets/lettering.h"
#include "records.h"
#include "rules/board.h"
#include "rules/score.h"
#include "view/icons.h"

#define SCORE_AT BKG_AT(0, 0)
#define HIGH_SCORE_AT BKG_AT(12, 0)
#define HIGH_LABEL_AT BKG_AT(9, 0)
#define SPARE_AT(row) BKG_AT(mazes_COLUMNS, row)
#define FRUIT_ROW 2
#define LAST_ROW (DEVICE_SCREEN_HEIGHT - 1)
#define MAX_LIFE_ICONS 14

static uint32_t shown_score;
static uint8_t shown_lives;

void panel_refresh_score(void) {
    static uint8_t digits[SCORE_DIGITS];
    if (shown_score == score)
        return;
    shown_score = score;
    text_spell_number(digits, SCORE_FORMAT, score);
    vram_link(SCORE_AT, SCORE_DIGITS, digits);
    if (high_score == score)
        vram_link(HIGH_SCORE_AT, SCORE_DIGITS, digits);
}

// One icon a call: lives come and go one at a time.
void panel_refresh_lives(void) {
    if (shown_lives > lives)
        icon_put(SPARE_AT(LAST_ROW - --shown_lives), ICON_PANEL);
    else if (shown_lives < lives && shown_lives < MAX_LIFE_ICONS)
        icon_put(SPARE_AT(LAST_ROW - shown_lives++), ICON_LIFE);
}

void panel_draw(void) {
    screen_fill(SPARE_AT(0), 1, DEVICE_SCREEN_HEIGHT, icons_TILE_ORIGIN + ICON_PANEL,
                icon_palette(ICON_PANEL));
    text_attribute = lettering_PALETTE_ORIGIN;
    text_erase(SCORE_AT, mazes_COLUMNS);
    text_number(HIGH_SCORE_AT, SCORE_FORMAT, high_score);
    text_attribute = icon_palette(ICON_RED);
    text_print(HIGH_LABEL_AT, "HI");
    icon_put(SPARE_AT(FRUIT_ROW), ICON_PANEL_FRUIT(level_rules.fruit));
    shown_score = ~score;
    panel_refresh_score();
    shown_lives = 0;
    for (uint8_t icon = 0; icon != MAX_LIFE_ICONS; icon++)
        panel_refresh_lives();
}
