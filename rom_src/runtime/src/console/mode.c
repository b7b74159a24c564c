#include "console.h"

void mode(uint8_t flags) {
    if (flags & M_TEXT_OUT)
        _console_open();
    _console_mode = flags;
}

uint8_t get_mode(void) {
    return _console_mode;
}
