/* Reads the output of gbcompress. */
#ifndef RUNTIME_GB_GBDECOMPRESS_H
#define RUNTIME_GB_GBDECOMPRESS_H

#include <types.h>

/* To RAM. Returns the number of bytes written. */
uint16_t gb_decompress(const uint8_t *data, uint8_t *to);

/* To tiles. Safe with the LCD on. */
void gb_decompress_bkg_data(uint8_t first, const uint8_t *data);
void gb_decompress_win_data(uint8_t first, const uint8_t *data);
void gb_decompress_sprite_data(uint8_t first, const uint8_t *data);

#endif
