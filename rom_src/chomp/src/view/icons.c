#include "view/icons.h"

#include <engine/frame.h>
#include <engine/vram.h>

#include "assets/icons.h"

_Static_assert(icons_TILE_COUNT > ICON_PANEL, "icons.png needs 18 tiles");

void tile_put(uint8_t *at, uint8_t tile, uint8_t palette) {
    vram_put(at, tile);
    if (frame_in_color) {
        vram_bank(1);
        vram_put(at, palette);
        vram_bank(0);
    }
}

uint8_t icon_palette(uint8_t icon) {
    return icons_tile_attributes[icon];
}

void icon_put(uint8_t *at, uint8_t icon) {
    tile_put(at, icons_TILE_ORIGIN + icon, icon_palette(icon));
}
