/* Reads the output of `gbcompress --alg=rle`, a piece at a time. */
#ifndef RUNTIME_GBDK_RLEDECOMPRESS_H
#define RUNTIME_GBDK_RLEDECOMPRESS_H

#include <types.h>

#define RLE_STOP 0

/* Starts a stream, ending the one before. Returns 1. */
uint8_t rle_init(void *data);
/* Writes the next `size` bytes to RAM. Returns RLE_STOP if the stream ended first, else 1. */
uint8_t rle_decompress(void *to, uint8_t size);

#endif
