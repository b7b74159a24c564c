#include "screens/page.h"

#include <engine/frame.h>
#include <engine/input.h>
#include <engine/screen.h>
#include <engine/text.h>
#include <string.h>

#include "assets/letters.h"
#include "screens/dusk.h"

#define BLINK_FRAMES 64
#define BLINK_SHOWN_FRAMES 44
#define PROMPT_PRINT_FRAMES 4 // It is printed this often, so that it shows soon after a page opens.

static volatile uint8_t unread_presses;

// The engine's long calls run frames of their own, and would swallow the presses in them.
static void collect_presses(void) {
    unread_presses |= input_pressed;
}

static uint8_t take_presses(void) {
    uint8_t presses = unread_presses | input_pressed;
    input_pressed = 0;
    unread_presses = 0;
    return presses;
}

void page_init(void) {
    CRITICAL { add_VBL(collect_presses); }
}

void page_open(const Scene *layout) {
    take_presses();
    dusk_finish();
    HIDE_WIN;
    scene_load(layout);
    // The font begins with the space.
    screen_fill(BKG_AT(0, 0), DEVICE_SCREEN_WIDTH, DEVICE_SCREEN_HEIGHT, letters_TILE_ORIGIN,
                letters_PALETTE_ORIGIN);
    // Starting a song, as most pages do next, takes nearly all the time allowed between yields.
    frame_yield();
}

uint8_t page_frame(void) {
    dusk_lift_a_little();
    frame_next();
    return take_presses();
}

void page_centre(uint8_t row, const char *text) {
    uint8_t spare = DEVICE_SCREEN_WIDTH + 1 - strlen(text);
    frame_yield();
    text_print(BKG_AT(spare >> 1, row), text);
    frame_yield();
}

void page_blink(uint8_t row, const char *prompt) {
    uint8_t phase = frame_count % BLINK_FRAMES;
    if (phase == BLINK_SHOWN_FRAMES)
        text_erase(BKG_AT(0, row), DEVICE_SCREEN_WIDTH);
    else if (phase < BLINK_SHOWN_FRAMES && phase % PROMPT_PRINT_FRAMES == 0)
        page_centre(row, prompt);
}
