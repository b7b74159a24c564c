#ifndef RIG_H
#define RIG_H

#include <gb/gb.h>
#include <stdbool.h>
#include <stdint.h>

#define GHOST_COUNT (1 + 2)
#define FULL_SPEED 0x180u

typedef enum {
    SCATTER,
    CHASE = GHOST_COUNT * 2,
    FRIGHTENED,
    LOST = -1
} Mood;

typedef struct Point {
    int8_t x, y;
} Point;

typedef struct {
    int16_t x;
    uint16_t trail[2][3];
    unsigned lives : 3;
    signed lean : 4;
    Mood mood;
    Point *target;
    bool seen;
} Ghost;

/* What the main loop does in its next frame. */
enum Order {
    IDLE,
    ILLEGAL,
    BREAKPOINT,
    PADDING,
    HANG,
    SAVE,
    BEEP
};

extern uint8_t order;

int32_t far_sum(uint8_t small, int16_t middle, int32_t large) BANKED;
void obey(void);

/* timed.s: each takes the M-cycles in its name, with its return. */
void takes_9(void);
void takes_36(void);
void burn(uint16_t sevens);

#endif
