// The frame loop. A game calls frame_init() once, then updates its state and calls frame_next().
// Everything that the engine draws appears together in the VBlank that ends the frame.
#ifndef ENGINE_FRAME_H
#define ENGINE_FRAME_H

#include <stdbool.h>
#include <stdint.h>

// True when a Game Boy Color runs the game in colour. DEVICE_SUPPORTS_COLOR is also true when it
// runs a cartridge without colour support.
extern bool frame_in_color;

// Copied to SCX and SCY in the VBlank that shows this frame's sprites and queued tiles.
extern uint8_t frame_scroll_x;
extern uint8_t frame_scroll_y;

// Counts calls of frame_next(), and wraps.
extern uint8_t frame_count;

// Turns the LCD on with background and sprites enabled, faded to black: draw, then fade_in().
// The engine never turns the LCD off, because that shows white.
void frame_init(void);

// Calls vsync() exactly once. Then, in order of urgency: scroll registers, palettes, the VRAM
// queue, sound, buttons.
void frame_next(void);

// Calls frame_next() `frames` times.
void frame_wait(uint8_t frames);

// Calls frame_next() if the frame is nearly over. Long work that calls this at least every
// 2,500 M-cycles never misses a VBlank.
void frame_yield(void);

#endif
