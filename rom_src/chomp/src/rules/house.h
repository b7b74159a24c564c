// When Pinky, Inky and Clyde leave the house: in that order, by dots eaten or when none is.
#ifndef HOUSE_H
#define HOUSE_H

#include "rules/actor.h"

void house_reset(bool after_death);
void house_count_dot(void);
void house_tick(void);

// Moves a ghost that is not roaming: eyes home, and a whole ghost out of the door.
void house_move(Actor *ghost);

#endif
