#include "view/colors.h"

#include <engine/palette.h>
#include <string.h>

#include "assets/walls.h"

#define WALL_OUTLINE_COLOR 2

#define BACKGROUND(outline) DMG_PALETTE(DMG_BLACK, DMG_DARK_GRAY, outline, DMG_WHITE)
#define MOST_SPRITES DMG_PALETTE(DMG_WHITE, DMG_WHITE, DMG_LITE_GRAY, DMG_BLACK)
// Makes Blinky the only white ghost, and a frightened ghost the only dark one.
#define BLINKY_AND_FRIGHT DMG_PALETTE(DMG_WHITE, DMG_WHITE, DMG_WHITE, DMG_DARK_GRAY)

void colors_init(void) {
    palette_set_dmg(BACKGROUND(DMG_LITE_GRAY), MOST_SPRITES, BLINKY_AND_FRIGHT);
}

void colors_flash_walls(bool white) {
    palette_color_t colors[walls_COLORS_PER_PALETTE];
    memcpy(colors, walls_palettes, sizeof colors);
    if (white) {
        colors[WALL_OUTLINE_COLOR] = RGB_WHITE;
        palette_set_dmg(BACKGROUND(DMG_WHITE), MOST_SPRITES, BLINKY_AND_FRIGHT);
    } else {
        colors_init();
    }
    palette_set(walls_PALETTE_ORIGIN, 1, colors);
}
