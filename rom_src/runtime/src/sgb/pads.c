#include <gb/sgb.h>
#include "pads.h"

void _sgb_request_pads(uint8_t count) {
    uint8_t packet[16] = {SGB_MLT_REQ << 3 | 1};
    packet[1] = count - 1;
    sgb_transfer(packet);
}

uint8_t _sgb_current_pad(void) {
    P1_REG = P1F_GET_NONE;
    (void)P1_REG; /* the lines take time to settle */
    (void)P1_REG;
    return ~P1_REG & 3;
}
