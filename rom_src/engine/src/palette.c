#include <engine/frame.h>
#include <engine/palette.h>
#include <string.h>

#include "internal.h"

#define PALETTES 16
#define COLORS 4
#define DMG_BLACK 3

uint8_t fade_level;
bool palette_changed;

static uint8_t dmg_palettes[3];
static uint8_t dmg_faded[3];
static palette_color_t full[PALETTES * COLORS];
static palette_color_t faded[PALETTES * COLORS];

// How many background and sprite palettes have ever been set. The others stay black.
static uint8_t background_count;
static uint8_t sprite_count;

// The palettes that the next upload covers.
static uint8_t stale_first;
static uint8_t stale_end;

static uint8_t darken(uint8_t palette) {
    uint8_t result = 0;
    for (uint8_t left = COLORS; left; left--) {
        uint8_t shade = (palette >> 6) + fade_level;
        result = (uint8_t)(result << 2) | (shade > DMG_BLACK ? DMG_BLACK : shade);
        palette <<= 2;
    }
    return result;
}

static void fade_dmg(void) {
    for (uint8_t i = 0; i != sizeof dmg_faded; i++)
        dmg_faded[i] = darken(dmg_palettes[i]);
    palette_changed = true;
}

// Scales all three channels at once; the masks drop the bits that cross between them.
static palette_color_t dim(palette_color_t color) {
    if (fade_level == 2)
        return (color >> 1) & RGB(15, 15, 15);
    palette_color_t quarter = (color >> 2) & RGB(7, 7, 7);
    return fade_level == 1 ? color - quarter : quarter;
}

static void fade_colors(uint8_t first, uint8_t count) {
    if (!count)
        return;
    if (first < stale_first)
        stale_first = first;
    if ((uint8_t)(first + count) > stale_end)
        stale_end = first + count;
    palette_changed = true;

    first *= COLORS;
    count *= COLORS;
    palette_color_t *color = faded + first;
    if (fade_level == FADE_BLACK) {
        memset(color, 0, (uint8_t)(count * sizeof *color));
        return;
    }
    memcpy(color, full + first, (uint8_t)(count * sizeof *color));
    if (fade_level != FADE_NONE) {
        do {
            *color = dim(*color);
            color++;
        } while (--count);
    }
}

void palette_init(void) {
    fade_level = FADE_BLACK;
    palette_set_dmg(PALETTE_DMG_NORMAL, PALETTE_DMG_NORMAL, PALETTE_DMG_NORMAL);
    if (frame_in_color)
        fade_colors(0, PALETTES);
    palette_upload();
}

void palette_set_dmg(uint8_t background, uint8_t sprites0, uint8_t sprites1) {
    dmg_palettes[0] = background;
    dmg_palettes[1] = sprites0;
    dmg_palettes[2] = sprites1;
    fade_dmg();
}

void palette_set(uint8_t first, uint8_t count, const palette_color_t *colors) {
    if (!frame_in_color)
        return;
    memcpy(full + (uint8_t)(first * COLORS), colors, (uint8_t)(count * COLORS * sizeof *colors));
    fade_colors(first, count);
    uint8_t *in_use = first < PALETTE_SPRITE ? &background_count : &sprite_count;
    count += first % PALETTE_SPRITE;
    if (count > *in_use)
        *in_use = count;
}

void fade_set(uint8_t level) {
    fade_level = level;
    fade_dmg();
    fade_colors(0, background_count);
    fade_colors(PALETTE_SPRITE, sprite_count);
}

void fade_to(uint8_t level) {
    while (fade_level != level) {
        fade_set(fade_level < level ? fade_level + 1 : fade_level - 1);
        frame_wait(FADE_FRAMES_PER_LEVEL);
    }
}

void palette_upload(void) {
    BGP_REG = dmg_faded[0];
    OBP0_REG = dmg_faded[1];
    OBP1_REG = dmg_faded[2];
    uint8_t first = stale_first;
    if (first < PALETTE_SPRITE && stale_end) {
        uint8_t end = stale_end < PALETTE_SPRITE ? stale_end : PALETTE_SPRITE;
        set_bkg_palette(first, end - first, faded + (uint8_t)(first * COLORS));
        first = PALETTE_SPRITE;
    }
    if (first < stale_end)
        set_sprite_palette(first - PALETTE_SPRITE, stale_end - first,
                           faded + (uint8_t)(first * COLORS));
    stale_first = PALETTES;
    stale_end = 0;
    palette_changed = false;
}
