#ifndef DRAW_FLOOR_WRITE_H
#define DRAW_FLOOR_WRITE_H

#include <stdint.h>

// Two tiles side by side, at an even address of the background map.
typedef struct {
    uint8_t *at;
    uint8_t left, right;
} FloorChange;

// Makes `count` changes, at least one, in order and with the LCD on: about three a scanline.
void floor_write(const FloorChange *changes, uint8_t count);

#endif
