#include "rules/steering.h"

#include <engine/random.h>

#define LAST_COLUMN (mazes_COLUMNS - 1)

#define SQUARES_2(n) (n) * (n), ((n) + 1) * ((n) + 1)
#define SQUARES_8(n) SQUARES_2(n), SQUARES_2((n) + 2), SQUARES_2((n) + 4), SQUARES_2((n) + 6)
#define SQUARES_32(n) SQUARES_8(n), SQUARES_8((n) + 8), SQUARES_8((n) + 16), SQUARES_8((n) + 24)

int8_t target_column, target_row;

uint8_t steering_column, steering_row;

const uint8_t steering_exit_counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};

// What a step each way takes off the squared distance, plus one. Towards a target n cells along
// that is n*n - (n - 1)*(n - 1) + 1, or simply 2n, so choosing an exit needs no squares.
static int8_t gain_left, gain_down, gain_right;

static uint16_t square(int8_t number) {
    static const uint16_t squares[] = {SQUARES_32(0), SQUARES_32(32)};
    return squares[(uint8_t)(number < 0 ? -number : number)];
}

uint16_t distance_squared(int8_t columns, int8_t rows) {
    return square(columns) + square(rows);
}

uint8_t steering_onward(uint8_t exits, uint8_t direction) {
    uint8_t onward = exits & ~direction_opposite[direction];
    return onward ? onward : exits;
}

uint16_t steering_distance_squared(void) {
    return distance_squared(steering_column - target_column, steering_row - target_row);
}

// The same for a step through the tunnel, to a target `past_middle` cells into the far half.
static int8_t tunnel_gain(int8_t past_middle) {
    if (past_middle > 3 || past_middle < -3)
        return past_middle > 0 ? INT8_MAX : -INT8_MAX;
    return past_middle * (2 * LAST_COLUMN) + 1;
}

static void measure_gains(void) {
    gain_right = (int8_t)(target_column - steering_column) * 2;
    gain_left = -gain_right;
    gain_down = (int8_t)(target_row - steering_row) * 2;
    if (steering_column == 0)
        gain_left = tunnel_gain(target_column - LAST_COLUMN / 2);
    else if (steering_column == LAST_COLUMN)
        gain_right = tunnel_gain(LAST_COLUMN / 2 - target_column);
}

// Gains are compared with the sign bit flipped, since the CPU compares only unsigned numbers.
#define CONSIDER(exit, gain)                                                                       \
    if (exits & (exit)) {                                                                          \
        uint8_t merit = (uint8_t)(gain) ^ 0x80;                                                    \
        if (merit > best_merit) {                                                                  \
            best_merit = merit;                                                                    \
            best = (exit);                                                                         \
        }                                                                                          \
    }

static uint8_t best_of(uint8_t exits) {
    uint8_t best = 0, best_merit = 0;
    CONSIDER(J_UP, -gain_down)
    CONSIDER(J_LEFT, gain_left)
    CONSIDER(J_DOWN, gain_down)
    CONSIDER(J_RIGHT, gain_right)
    return best;
}

uint8_t steering_nearest(uint8_t exits) {
    measure_gains();
    return best_of(exits);
}

uint8_t steering_farthest(uint8_t exits) {
    measure_gains();
    gain_left = -gain_left;
    gain_down = -gain_down;
    gain_right = -gain_right;
    return best_of(exits);
}

uint8_t steering_random(uint8_t exits) {
    // Subtracting scales the byte to the count in a time that chance cannot stretch.
    static const uint8_t shares[] = {0, 255, 128, 86, 64};
    uint8_t share = shares[steering_exit_counts[exits]];
    for (uint8_t lot = random_byte(); lot >= share && steering_exit_counts[exits] > 1; lot -= share)
        exits &= exits - 1;
    return exits & -exits;
}
