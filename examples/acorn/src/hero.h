// How the squirrel runs, jumps and lands on the map's collision layer.
#ifndef HERO_H
#define HERO_H

#include <stdbool.h>
#include <stdint.h>

// Places are of the middle of her feet, in pixels from the map's top left corner.
typedef struct {
    int16_t x, y;
    uint8_t x_16ths, y_16ths; // The parts of a pixel that she has moved beyond that.
    int8_t x_speed, y_speed;  // In 16ths of a pixel a frame.
    bool faces_left;
    uint8_t air_frames; // Since she last stood on something, up to 255.
} Hero;

extern Hero hero;

// Stands her still at a place.
void hero_place(int16_t x, int16_t y);

// Moves her for one frame by the buttons. Returns whether she began a jump.
bool hero_move(void);

// Throws her upwards.
void hero_bounce(void);

bool hero_in_water(void);

#endif
