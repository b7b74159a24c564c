#pragma bank 255
#include "probe.h"

BANKREF(far_byte)
INCBIN(greeting, "src/greeting.bin")

uint8_t far_byte(uint8_t value) BANKED {
    return value + 1;
}
