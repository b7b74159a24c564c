#include <stdio.h>
#include "console.h"

#define ROW_BYTES DEVICE_SCREEN_BUFFER_WIDTH

static void start_line(uint8_t may_scroll) {
    _console_x = 0;
    if (_console_y != DEVICE_SCREEN_HEIGHT - 1) {
        _console_y++;
    } else if (may_scroll) {
        vmemcpy(_SCRN0, _SCRN0 + ROW_BYTES, MAP_BYTES - ROW_BYTES);
        vmemset(_SCRN0 + MAP_BYTES - ROW_BYTES, 0, ROW_BYTES);
    } else {
        _console_y = 0;
    }
}

void putchar(char c) OLDCALL {
    if (c == '\n' && !(_console_mode & M_NO_INTERP)) {
        start_line(TRUE);
        return;
    }
    setchar(c);
    if (++_console_x == DEVICE_SCREEN_WIDTH)
        start_line(!(_console_mode & M_NO_SCROLL));
}
