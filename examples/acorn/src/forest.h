// What the squirrel meets: the objects of the map, and the rules for touching them.
#ifndef FOREST_H
#define FOREST_H

#include <stdbool.h>
#include <stdint.h>

#include "assets/level.h"

#define ACORNS level_acorns_OBJECT_COUNT
#define BEETLES level_beetles_OBJECT_COUNT
#define NO_SIGN 0xFF

// A beetle walks to and fro along the bottom of its rectangle in the map.
typedef struct {
    int16_t x, y;
    int16_t left_end, right_end;
    bool faces_left;
    uint8_t flat_frames; // Until it gets up again.
} Beetle;

// What happened in a frame, as bits.
enum {
    EVENT_JUMP = 1,
    EVENT_GATHER = 2,
    EVENT_STOMP = 4,
    EVENT_TUMBLE = 8,
    EVENT_HOME = 16
};

extern Beetle beetles[BEETLES];
extern bool acorn_gathered[ACORNS];
// Each one's x in cells. Comparing a byte rules out the far ones cheaply.
extern uint8_t acorn_columns[ACORNS];
extern uint8_t acorns_left;
extern uint8_t sign_in_reach; // An index into level_signs_objects, or NO_SIGN.

// Puts everything where the map has it.
void forest_start(void);

// Plays one frame, and returns its events.
uint8_t forest_update(void);

// Puts the squirrel back at the last sign that she passed. She keeps her acorns.
void forest_recover(void);

#endif
