// What the engine's modules share with each other and not with games.
#ifndef ENGINE_INTERNAL_H
#define ENGINE_INTERNAL_H

#include <engine/vram.h>
#include <gb/gb.h>
#include <stdbool.h>
#include <stdint.h>

// The cells from a map address to the end of its row, and the start of that row.
#define VRAM_ROOM(at) ((uint8_t)(VRAM_MAP_WIDTH - ((uint8_t)(uint16_t)(at) & (VRAM_MAP_WIDTH - 1))))
#define VRAM_ROW(at) ((uint8_t *)((uint16_t)(at) & ~(VRAM_MAP_WIDTH - 1u)))

// Maps a ROM bank and returns what to pass to undo that. Bank 0 maps nothing.
uint8_t bank_swap(uint8_t bank);

// set_data() at the runtime's speed on both back ends. GBDK's own waits for the LCD before each
// byte even when that is off.
#ifdef GBFORGE_RUNTIME
#define engine_copy_vram set_data
#else
void engine_copy_vram(uint8_t *to, const uint8_t *from, uint16_t size);
#endif

// Set by audio_init(), so that a silent game does not link the driver.
extern void (*frame_sound)(void);

// True while frame_next() is about to run frame_sound itself.
extern volatile bool frame_ending;

// The queue is empty when these are equal.
extern uint8_t vram_queue[];
extern uint8_t *vram_queue_tail;

// Empties the VRAM queue without missing a VBlank, before writes that bypass it.
void frame_flush(void);

extern bool palette_changed;
void palette_init(void);
void palette_upload(void);

// The selected font: its characters outside ASCII, and its ROM bank.
extern const uint8_t *text_others;
extern uint8_t text_bank;

// Queues the first `count` tiles of text_line, and their attributes, as far as the row goes.
extern uint8_t text_line[VRAM_MAP_WIDTH];
void text_write(uint8_t *at, uint8_t count);

#endif
