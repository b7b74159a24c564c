#include "console.h"

static void ensure_open(void) {
    if (!(_console_mode & M_TEXT_OUT))
        _console_open();
}

uint8_t posx(void) {
    ensure_open();
    return _console_x;
}

uint8_t posy(void) {
    ensure_open();
    return _console_y;
}
