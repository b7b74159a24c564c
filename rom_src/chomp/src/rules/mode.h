// The clocks behind the ghosts' moods: scatter and chase in turn, and fright, which stops them.
#ifndef MODE_H
#define MODE_H

#include <stdbool.h>
#include <stdint.h>

extern bool chasing;           // Or else scattering.
extern uint16_t wave_frames;   // Until that changes; 0 when it never will.
extern uint16_t fright_frames; // Left; 0 when there is no fright.

void mode_reset(void);
void mode_tick(void);

// Starts or restarts the fright.
void mode_frighten(void);

// True while frightened ghosts should flash.
bool mode_fright_is_ending(void);

#endif
