// The floor's two inner loops: listing the pairs of tiles that must change, and writing them.
#ifndef DRAW_FLOOR_CHANGES_H
#define DRAW_FLOOR_CHANGES_H

#include <stdint.h>

// Entries in a row of the looks that floor_changes_add() reads. floor_changes.s has it too.
#define LOOKS_SIDE 11

extern uint8_t floor_change_count; // In the list.

// Takes the whole background to be black.
void floor_changes_forget(void);

// Empties the list. It holds the changes of one jump at the greatest fog radius.
void floor_changes_clear(void);

// Goes to the top left of a cell, in tiles down and in pairs across. Both wrap as the map does.
void floor_changes_seek(uint8_t row, uint8_t column);

// Goes along `count` cells towards +x, at least one, and lists those pairs of their top halves that
// are not on the background already. `behind` is the look of the first cell's (-1, -1) neighbour.
//
// A cell's left pair is floor_left_pairs[8 * look of its -x neighbour + its own look], and the
// right one likewise with its -y neighbour. A neighbour that is a pit counts as one with a side
// hanging into it, if the cell behind is floor.
void floor_changes_add(const uint8_t *behind, uint8_t count);

// Writes the list in order, two or three pairs a scanline with the LCD on, and empties it.
void floor_changes_write(void);

#endif
