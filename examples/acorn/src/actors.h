// Draws the squirrel, the beetles and the acorns where the camera sees them.
#ifndef ACTORS_H
#define ACTORS_H

#include <stdbool.h>

void actors_draw(bool cheering);

#endif
