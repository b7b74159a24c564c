// Palettes and fades, alike on DMG and Color. Changes show in the next frame_next().
// Set palettes here rather than in the registers, so that fades know them.
#ifndef ENGINE_PALETTE_H
#define ENGINE_PALETTE_H

#include <gb/cgb.h>
#include <gb/gb.h>
#include <stdint.h>

// Color palettes are numbered 0-7 for the background and PALETTE_SPRITE + 0-7 for sprites.
#define PALETTE_SPRITE 8

// Colour 0 is white and colour 3 is black. All three DMG palettes start as this.
#define PALETTE_DMG_NORMAL 0xE4

// Fade levels run from FADE_NONE to FADE_BLACK.
#define FADE_NONE 0
#define FADE_BLACK 4
#define FADE_FRAMES_PER_LEVEL 4

extern uint8_t fade_level; // Read only.

// Sets the DMG's palettes, each made with DMG_PALETTE(). They outlast scene_load().
void palette_set_dmg(uint8_t background, uint8_t sprites0, uint8_t sprites1);

// Copies `count` Color palettes of four colours, starting at number `first`. No effect on DMG.
void palette_set(uint8_t first, uint8_t count, const palette_color_t *colors);

// Jumps to a fade level, for a game that keeps moving while it fades.
void fade_set(uint8_t level);

// Steps to `level`, calling frame_next() FADE_FRAMES_PER_LEVEL times for each level passed.
void fade_to(uint8_t level);
#define fade_in() fade_to(FADE_NONE)
#define fade_out() fade_to(FADE_BLACK)

#endif
