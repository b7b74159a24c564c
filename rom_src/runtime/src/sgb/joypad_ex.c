#include <gb/sgb.h>
#include <string.h>
#include "pads.h"

uint8_t joypad_init(uint8_t count, joypads_t *pads) {
    if (sgb_check() && (count == 2 || count == 4))
        _sgb_request_pads(count);
    else
        count = 1;
    memset(pads, 0, sizeof *pads);
    pads->npads = count;
    return count;
}

void joypad_ex(joypads_t *pads) {
    uint8_t left = (uint8_t)(pads->npads - 1) & 3;
    do {
        uint8_t pad = _sgb_current_pad();
        pads->joypads[pad] = joypad();
    } while (left--);
}
