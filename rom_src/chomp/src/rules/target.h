// The four personalities. Both functions set steering.h's target, and follow STEERING_FROM().
#ifndef TARGET_H
#define TARGET_H

#include <stdbool.h>
#include <stdint.h>

// Aims where the ghost of that name wants to be.
void target_choose(uint8_t name);

// Aims at the player, and says whether a frightened ghost should flee him.
bool target_is_too_close(void);

#endif
