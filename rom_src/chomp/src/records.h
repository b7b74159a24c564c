// What survives power-off.
#ifndef RECORDS_H
#define RECORDS_H

#include <stdint.h>

extern uint32_t high_score;
extern uint8_t best_level; // The highest level reached, from 1.

void records_load(void);

// Saves the two if either has changed since they were loaded or saved.
void records_save(void);

#endif
