#ifndef COLORS_H
#define COLORS_H

#include <stdbool.h>

// Sets the DMG's palettes. Scenes load the Color ones.
void colors_init(void);

// Turns the walls' outline white, or back.
void colors_flash_walls(bool white);

#endif
