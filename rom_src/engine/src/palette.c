#include <engine/frame.h>
#include <engine/palette.h>
#include <string.h>

#include "internal.h"

#define PALETTES 16
#define COLORS 4
#define LOW_BITS 0x55

uint8_t fade_level;
bool palette_changed;

static uint8_t dmg_palettes[3];
static uint8_t dmg_faded[3];

// Palettes that have never been set stay black, and fades skip them.
static bool in_use[PALETTES];

// palette_color.s keeps the Color palettes: as set, and as faded for the next upload.
extern palette_color_t palette_colors[PALETTES * COLORS];
void palette_fade_colors(uint8_t palette);
void palette_upload_colors(void);

// Each level adds one to all four shades at once, stopping at black.
static uint8_t darken(uint8_t palette) {
    for (uint8_t left = fade_level; left; left--) {
        uint8_t low = palette & LOW_BITS;
        uint8_t high = (palette >> 1) & LOW_BITS;
        palette = (uint8_t)((high | low) << 1) | high | (low ^ LOW_BITS);
    }
    return palette;
}

static void fade_dmg(void) {
    for (uint8_t i = 0; i != sizeof dmg_faded; i++)
        dmg_faded[i] = darken(dmg_palettes[i]);
    palette_changed = true;
}

void palette_init(void) {
    fade_level = FADE_BLACK;
    palette_set_dmg(PALETTE_DMG_NORMAL, PALETTE_DMG_NORMAL, PALETTE_DMG_NORMAL);
    if (frame_in_color) {
        for (uint8_t palette = 0; palette != PALETTES; palette++)
            palette_fade_colors(palette);
    }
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
    memcpy(palette_colors + (uint8_t)(first * COLORS), colors,
           (uint8_t)(count * COLORS * sizeof *colors));
    for (; count; count--, first++) {
        in_use[first] = true;
        palette_fade_colors(first);
    }
    palette_changed = true;
}

void fade_set(uint8_t level) {
    fade_level = level;
    fade_dmg();
    for (uint8_t palette = 0; palette != PALETTES; palette++) {
        if (in_use[palette])
            palette_fade_colors(palette);
    }
}

void fade_to(uint8_t level) {
    while (fade_level != level) {
        // A step can take a third of a frame, and the caller may have used most of this one.
        frame_next();
        fade_set(fade_level < level ? fade_level + 1 : fade_level - 1);
        frame_wait(FADE_FRAMES_PER_LEVEL - 1);
    }
}

void palette_upload(void) {
    BGP_REG = dmg_faded[0];
    OBP0_REG = dmg_faded[1];
    OBP1_REG = dmg_faded[2];
    if (frame_in_color)
        palette_upload_colors();
    palette_changed = false;
}
