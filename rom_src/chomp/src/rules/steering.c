#include "rules/steering.h"

#include <engine/random.h>

#define SQUARES_2(n) (n) * (n), ((n) + 1) * ((n) + 1)
#define SQUARES_8(n) SQUARES_2(n), SQUARES_2((n) + 2), SQUARES_2((n) + 4), SQUARES_2((n) + 6)
#define SQUARES_32(n) SQUARES_8(n), SQUARES_8((n) + 8), SQUARES_8((n) + 16), SQUARES_8((n) + 24)

int8_t target_column, target_row;

static int8_t column, row;
static uint16_t inversion; // All ones turns the search for the least into one for the greatest.
static uint16_t best_distance;
static uint8_t best_exit;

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

void steering_from(const Actor *actor) {
    column = ACTOR_COLUMN(actor);
    row = ACTOR_ROW(actor);
}

uint16_t steering_distance_squared(void) {
    return distance_squared(column - target_column, row - target_row);
}

static void consider(uint16_t distance, uint8_t exit) {
    distance ^= inversion;
    if (distance <= best_distance) {
        best_distance = distance;
        best_exit = exit;
    }
}

// The last of equals wins, so the order here is the reverse of the order of preference.
static uint8_t best_of(uint8_t exits) {
    int8_t columns = column - target_column, rows = row - target_row;
    best_distance = UINT16_MAX;
    if (exits & J_RIGHT)
        consider(distance_squared(column == mazes_COLUMNS - 1 ? -target_column : columns + 1, rows),
                 J_RIGHT);
    if (exits & J_DOWN)
        consider(distance_squared(columns, rows + 1), J_DOWN);
    if (exits & J_LEFT)
        consider(distance_squared(columns + (column ? -1 : mazes_COLUMNS - 1), rows), J_LEFT);
    if (exits & J_UP)
        consider(distance_squared(columns, rows - 1), J_UP);
    return best_exit;
}

uint8_t steering_nearest(uint8_t exits) {
    inversion = 0;
    return best_of(exits);
}

uint8_t steering_farthest(uint8_t exits) {
    inversion = UINT16_MAX;
    return best_of(exits);
}

uint8_t steering_random(uint8_t exits) {
    static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    // Subtracting scales the byte to the count in a time that chance cannot stretch.
    static const uint8_t shares[] = {0, 255, 128, 86, 64};
    uint8_t share = shares[counts[exits]];
    for (uint8_t lot = random_byte(); lot >= share && (exits & (exits - 1)); lot -= share)
        exits &= exits - 1;
    return exits & -exits;
}
