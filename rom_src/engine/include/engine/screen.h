// Draws large areas of the maps at once, bypassing the VRAM queue, which is flushed first. With the
// LCD on these calls take frames and call frame_yield(), so use them while faded out.
// `at` is BKG_AT(x, y) or WIN_AT(x, y), and the rectangle must lie within the 32x32 map.
#ifndef ENGINE_SCREEN_H
#define ENGINE_SCREEN_H

#include <engine/vram.h>
#include <gbdk/platform.h>
#include <stdint.h>

// Fills a rectangle with one tile and, on Color, one attribute (the palette number).
void screen_fill(uint8_t *at, uint8_t width, uint8_t height, uint8_t tile, uint8_t attribute);

// Copies a rectangle of tiles and, on Color, of attributes. `attributes` may be NULL, which leaves
// them as they are. `bank` is the ROM bank of both arrays, or 0.
void screen_draw(uint8_t *at, uint8_t width, uint8_t height, const uint8_t *tiles,
                 const uint8_t *attributes, uint8_t bank);

// The same for arrays that are ZX0 streams. Linking it costs a buffer of 1 KiB.
void screen_unpack(uint8_t *at, uint8_t width, uint8_t height, const uint8_t *tiles,
                   const uint8_t *attributes, uint8_t bank);

// Draws a [maps] asset, compressed or not, that is not `transposed`. One that is too large is a
// compile error.
#define SCREEN_DRAW(at, name)                                                                      \
    do {                                                                                           \
        _Static_assert(name##_WIDTH <= 256 && name##_HEIGHT <= 256, "map is over 32x32 tiles");    \
        SCREEN_DRAWER(name##_COMPRESSED)                                                           \
        (at, name##_WIDTH / 8, name##_HEIGHT / 8, name##_map, name##_map_attributes, BANK(name));  \
    } while (0)
#define SCREEN_DRAWER(compressed) SCREEN_DRAWER_(compressed)
#define SCREEN_DRAWER_(compressed) SCREEN_DRAWER_##compressed
#define SCREEN_DRAWER_0 screen_draw
#define SCREEN_DRAWER_1 screen_unpack

#endif
