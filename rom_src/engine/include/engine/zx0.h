// Unpacks the ZX0 (version 2) streams that `compress = true` and `gbforge gfx --compress` write.
//
// A stream is trusted: nothing checks its length, so `destination` must have room for all of it,
// and its ROM bank must be mapped. Not for interrupt handlers.
#ifndef ENGINE_ZX0_H
#define ENGINE_ZX0_H

#include <stdint.h>

// Unpacks to RAM or to VRAM, and returns the address after the last byte. VRAM is touched only
// while the LCD leaves it free, so the LCD may be on. Tiles that pass 0x97FF go on at 0x8800.
uint8_t *zx0_decompress(const uint8_t *source, uint8_t *destination);

// Like GBDK's set_bkg_data() and set_sprite_data(), for a whole stream of tiles. They need no
// buffer. Background tiles use GBDK's default addressing, with tile 0 at 0x9000.
void zx0_set_bkg_data(uint8_t first_tile, const uint8_t *source);
void zx0_set_sprite_data(uint8_t first_tile, const uint8_t *source);

// Like zx0_decompress(), for a game that uses engine/frame.h: it calls frame_yield() as it goes,
// so no frame is missed.
uint8_t *zx0_decompress_yielding(const uint8_t *source, uint8_t *destination);

#endif
