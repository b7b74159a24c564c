/* The calls that runtime.py times, as a game would write them. */
#include <gbdk/platform.h>
#include <gbdk/metasprites.h>

const uint8_t *source = (const uint8_t *)0x0200;
uint8_t count, width, height, tile, prop, first, x = 40, y = 40;
metasprite_t metasprite[41];

void tiles(void) {
    set_bkg_data(0, count, source);
}

void raw_tiles(void) {
    set_data(_VRAM, source, count * 16);
}

void map(void) {
    set_bkg_tiles(0, 0, width, height, source);
}

void submap(void) {
    set_bkg_submap(45, 7, width, height, source, 100);
}

void fill(void) {
    fill_bkg_rect(0, 0, width, height, tile);
}

void sprites(void) {
    move_metasprite(metasprite, tile, first, x, y);
}

void sprites_ex(void) {
    move_metasprite_ex(metasprite, tile, prop, first, x, y);
}

void sprites_flipx(void) {
    move_metasprite_flipx(metasprite, tile, prop, first, x, y);
}

void sprites_flipxy(void) {
    move_metasprite_flipxy(metasprite, tile, prop, first, x, y);
}

/* Calls are timed from here: a short copy would fit in VBlank, where nothing waits. */
void picture_begun(void) {}

void main(void) {
    for (;;) {
        while (LY_REG != 1)
            ;
        picture_begun();
        vsync();
    }
}
