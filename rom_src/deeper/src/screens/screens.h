// One function for each value of `scene`. Each begins with the screen before it still showing, runs
// its own frames, and returns the next value.
#ifndef SCREENS_SCREENS_H
#define SCREENS_SCREENS_H

#include <stdint.h>

uint8_t title_run(void);
uint8_t help_run(void);
uint8_t loading_run(void);
uint8_t play_run(void);
uint8_t pause_run(void);
uint8_t caught_run(void);
uint8_t death_run(void);
uint8_t descent_run(void);
uint8_t finale_run(void);

#endif
