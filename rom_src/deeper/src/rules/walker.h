// Movement on the grid, for the player and the ghosts alike.
#ifndef RULES_WALKER_H
#define RULES_WALKER_H

#include <stdint.h>

// In the order in which ghosts break ties. On screen +x is down and right, and +y down and left.
enum {
    PLUS_X,
    PLUS_Y,
    MINUS_X,
    MINUS_Y,
    DIRECTIONS
};

// What a step adds to x and y.
extern const int8_t direction_dx[DIRECTIONS];
extern const int8_t direction_dy[DIRECTIONS];

typedef struct {
    uint8_t x, y;
} Cell;

// A move in one direction, as rules/gaits.h lists them: its frames, the cells that it adds to x and
// y, and then for each frame the pixels that it adds to px and py.
typedef const int8_t *Move;

// walker_move.s and ghost.inc rely on the order of the members.
typedef struct {
    uint8_t frames_left; // Of the move; 0 at rest.
    uint8_t half_way;    // The value of frames_left at which `near` changes.
    const int8_t *path;  // The two bytes of the move that were used last.
    // Where its feet are drawn. Like the scroll registers these wrap at 256, which is enough to
    // compare any two walkers in the light.
    uint8_t px, py;
    Cell to;   // Where the move ends.
    Cell near; // The same as `at` until half of a move is done, and then as `to`.
    Cell at;   // The cell that it stands on, or is leaving.
} Walker;

// Stands it on a cell.
void walker_place(Walker *walker, uint8_t x, uint8_t y);

// From rest, begins a move and makes its first frame.
void walker_start(Walker *walker, Move move);

// Makes the next frame of a move. After the last, it stands on the new cell.
void walker_advance(Walker *walker);

#endif
