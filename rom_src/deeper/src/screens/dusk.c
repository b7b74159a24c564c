#include "screens/dusk.h"

#include <engine/frame.h>
#include <engine/palette.h>

// On Color, fade_set() takes longer than frame_yield() allows for.
#define LAST_LINE_TO_FADE 104

static uint8_t shade_began;

static void show_shade(uint8_t level) {
    if (LY_REG >= LAST_LINE_TO_FADE && LY_REG < SCREENHEIGHT)
        frame_next();
    fade_set(level);
    shade_began = frame_count;
}

static bool shade_is_over(void) {
    return (uint8_t)(frame_count - shade_began) >= DUSK_SHADE_FRAMES;
}

void dusk_darken(void) {
    if (fade_level == FADE_BLACK)
        return;
    while (fade_level != FADE_NONE && !shade_is_over())
        frame_next();
    show_shade(fade_level < DUSK_DARKEST ? fade_level + 1 : FADE_BLACK);
    frame_next();
}

void dusk_finish(void) {
    if (fade_level == FADE_BLACK)
        frame_next();
    while (fade_level != FADE_BLACK)
        dusk_darken();
}

void dusk_lift_a_little(void) {
    if (fade_level == FADE_BLACK)
        show_shade(DUSK_DARKEST);
    else if (fade_level != FADE_NONE && shade_is_over())
        show_shade(fade_level - 1);
}

void dusk_lift(void) {
    for (dusk_lift_a_little(); fade_level != FADE_NONE; dusk_lift_a_little())
        frame_next();
}
