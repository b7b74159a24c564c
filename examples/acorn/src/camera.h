// Scrolls over a map larger than the hardware's 32x32 cells. The hardware's map wraps, so a cell
// of the level is kept at its column and row modulo 32, and is written as it comes into view.
#ifndef CAMERA_H
#define CAMERA_H

#include <stdint.h>

// The bar takes the rest of the screen.
#define VIEW_WIDTH 160
#define VIEW_HEIGHT 128

// The view's top left corner, in pixels of the map.
extern int16_t camera_x, camera_y;

// Looks at a place and draws the whole view. It takes some frames, so fade out first.
void camera_jump(int16_t x, int16_t y);

// Moves towards a place, and queues the column and the row that this uncovers.
void camera_follow(int16_t x, int16_t y);

#endif
