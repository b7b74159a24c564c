// The scenes of a game in which play stands still. Each sets `scene` and returns when it is over.
#ifndef INTERLUDES_H
#define INTERLUDES_H

#include <stdbool.h>

// Fades in and names the level. The first of a game has the start tune.
void interlude_level(bool first);

void interlude_ready(void);
void interlude_pause(void);

// Takes a life.
void interlude_death(void);

// These two end faded out.
void interlude_cleared(void);
bool interlude_game_over(void); // True when START was pressed.

#endif
