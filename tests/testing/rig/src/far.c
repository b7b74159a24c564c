#pragma bank 2

#include "rig.h"

const uint8_t far_table[] = {7, 8, 9};

static uint8_t far_entry(uint8_t index) {
    return far_table[index];
}

int32_t far_sum(uint8_t small, int16_t middle, int32_t large) BANKED {
    return large + middle + far_entry(small);
}
