// Dots, pellets and fruit.
#ifndef FOOD_H
#define FOOD_H

#include <stdint.h>

extern uint16_t fruit_frames; // Until the fruit goes; 0 when there is none.

// Eats whatever is in the player's cell, and ages the fruit.
void food_tick(void);

#endif
