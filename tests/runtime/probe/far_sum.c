#pragma bank 2
#include "probe.h"

BANKREF(far_sum)

uint32_t far_sum(uint8_t small, uint16_t large) BANKED {
    return ((uint32_t)far_byte(small) << 24) + ((uint32_t)CURRENT_BANK << 16) + large;
}
