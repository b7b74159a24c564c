#include "bar.h"

#include <engine/screen.h>
#include <engine/text.h>
#include <gb/gb.h>

#include "assets/font.h"
#include "camera.h"
#include "forest.h"

#define COLUMNS 20

static uint8_t acorns_left_shown = ACORNS;
static uint8_t sign_shown = NO_SIGN;

// Sprites are drawn over the window, so they are switched off for its lines.
static void hide_sprites(void) {
    while (STAT_REG & STATF_BUSY) {
    }
    HIDE_SPRITES;
}

static void show_sprites(void) {
    SHOW_SPRITES;
}

void bar_init(void) {
    screen_fill(WIN_AT(0, 0), COLUMNS, 2, TEXT_TILE(' '), font_PALETTE_ORIGIN);
    text_print(WIN_AT(1, 0), "ACORNS  0 OF");
    text_number(WIN_AT(14, 0), 2, ACORNS);
    // Every cell of the bar now has the font's palette.
    text_attribute = TEXT_KEEP_ATTRIBUTE;
    move_win(DEVICE_WINDOW_PX_OFFSET_X, VIEW_HEIGHT);
    SHOW_WIN;
    CRITICAL {
        LYC_REG = VIEW_HEIGHT - 1;
        STAT_REG = STATF_LYC;
        add_LCD(hide_sprites);
        add_VBL(show_sprites);
    }
    set_interrupts(VBL_IFLAG | LCD_IFLAG);
}

void bar_say(const char *text) {
    text_erase(WIN_AT(0, 1), COLUMNS);
    text_print(WIN_AT(1, 1), text);
}

void bar_update(void) {
    if (acorns_left_shown != acorns_left) {
        acorns_left_shown = acorns_left;
        text_number(WIN_AT(8, 0), 2, ACORNS - acorns_left);
    } else if (sign_shown != sign_in_reach) {
        sign_shown = sign_in_reach;
        bar_say(sign_shown == NO_SIGN ? "" : level_signs_text_values[sign_shown]);
    }
}
