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

extern const int8_t direction_dx[DIRECTIONS];
extern const int8_t direction_dy[DIRECTIONS];

// A way of moving. gaits.h has one for each of walking, running, jumping and a ghost's drift.
typedef struct {
    uint8_t cells;
    uint8_t frames;
    const uint8_t *travel; // Pixels across, by the end of each frame; half as many up or down.
} Gait;

typedef struct {
    uint8_t x, y;           // The cell that it stands on, or is leaving.
    uint8_t near_x, near_y; // The same until half of a step is done, and then the next cell.
    uint8_t to_x, to_y;     // Where the step ends.
    // Where its feet are drawn. Like the scroll registers these wrap at 256, which is enough to
    // compare any two walkers in the light.
    uint8_t px, py;
    uint8_t frame; // How many frames of the step are done; 0 at rest.
    uint8_t direction;
    const Gait *gait; // Of the latest step.
} Walker;

// Stands it on a cell.
void walker_place(Walker *walker, uint8_t x, uint8_t y);

// Begins a step in `direction` and makes its first frame.
void walker_start(Walker *walker, const Gait *gait);

// Makes the next frame of a step. After the last, it stands on the new cell.
void walker_advance(Walker *walker);

#endif
