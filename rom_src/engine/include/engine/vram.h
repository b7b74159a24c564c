// The VRAM update queue. Writes queued during a frame are made, in order, by frame_next().
//
// VBlank holds about 40 single bytes or 90 bytes in long runs. The rest follows in the gaps
// between scanlines, about four bytes a line, so queue the top of the screen first. Nothing is ever
// dropped or written while the LCD owns VRAM: a full queue is flushed on the spot, a frame early.
//
// Not for interrupt handlers or CRITICAL sections.
#ifndef ENGINE_VRAM_H
#define ENGINE_VRAM_H

#include <stdint.h>

#define VRAM_QUEUE_BYTES 512
#define VRAM_MAX_RUN 32

// The address of a cell of the background or window map; x and y are 0-31.
#define VRAM_MAP_WIDTH 32
#define BKG_AT(x, y) ((uint8_t *)(0x9800u + (uint16_t)(y) * VRAM_MAP_WIDTH + (x)))
#define WIN_AT(x, y) ((uint8_t *)(0x9C00u + (uint16_t)(y) * VRAM_MAP_WIDTH + (x)))

// The address of a tile's bytes, for animating it.
#define VRAM_TILE_BYTES 16
#define BKG_TILE_AT(tile) ((uint8_t *)(0x8800u + (uint8_t)((tile) ^ 0x80) * 16u))
#define SPRITE_TILE_AT(tile) ((uint8_t *)(0x8000u + (uint8_t)(tile) * 16u))

// Queues one byte. Takes 3 bytes of the queue.
void vram_put(uint8_t *at, uint8_t value);

// A run is 1 to VRAM_MAX_RUN bytes that stay within one map row or one tile.

// Queues a run and returns its `length` bytes, which the caller fills before the next call of the
// engine. Takes 3 + `length` bytes of the queue.
uint8_t *vram_reserve(uint8_t *at, uint8_t length);

// Queues a run without copying it: `source` is read in frame_next(), so it must stay unchanged and
// mapped until then. Takes 5 bytes of the queue.
void vram_link(uint8_t *at, uint8_t length, const uint8_t *source);

// Queue a run of copied bytes, and a run of one value. Both wrap from column 31 to column 0.
void vram_write(uint8_t *at, uint8_t length, const uint8_t *source);
void vram_fill(uint8_t *at, uint8_t length, uint8_t value);

// Sends the writes that follow to VRAM bank 1 (Color's map attributes) or back to bank 0. Call it
// only when frame_in_color, and return to bank 0 before other calls of the engine.
void vram_bank(uint8_t bank);

// Makes the queued writes now.
void vram_flush(void);

#endif
