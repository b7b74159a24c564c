// Metasprites in fixed OAM slots. They show in the next frame_next() and stay until redrawn.
#ifndef ENGINE_SPRITE_H
#define ENGINE_SPRITE_H

#include <gb/gb.h>
#include <gb/metasprites.h>
#include <stdint.h>

// Start one from its scene's header: `Sprite hero = play_hero_SPRITE(0);`. Any field may change
// between draws. Assembly relies on their order.
typedef struct Sprite {
    uint8_t tile;  // Added to each object's tile: NAME_TILE_ORIGIN.
    uint8_t props; // Added to each object's properties: a Color palette, S_PALETTE, S_PRIORITY.
    uint8_t slot;  // The first OAM slot.
    uint8_t slots; // How many it owns. No frame drawn with it may have more objects.
    uint8_t y;     // The pivot in screen pixels; 255 is one above or left of the screen.
    uint8_t x;
} Sprite;

// Draws `frame`, such as NAME_metasprites[i], and hides the slots that it leaves over. The frame's
// ROM bank must be mapped.
void sprite_draw(const Sprite *sprite, const metasprite_t *frame);

// The same, mirrored left to right about the pivot.
void sprite_draw_flipx(const Sprite *sprite, const metasprite_t *frame);

void sprite_hide(const Sprite *sprite);

#define sprite_hide_all() hide_sprites_range(0, MAX_HARDWARE_SPRITES)

#endif
