#include <gb/sgb.h>
#include "pads.h"

uint8_t sgb_check(void) {
    _sgb_request_pads(4);
    uint8_t first = _sgb_current_pad();
    for (uint8_t tries = 4; tries; tries--) {
        joypad();
        if (_sgb_current_pad() != first) {
            _sgb_request_pads(1);
            return TRUE;
        }
    }
    return FALSE;
}
