#include "console.h"

uint8_t _console_x, _console_y, _console_mode;

void _console_show(void) {
    LCDC_REG = (LCDC_REG | LCDCF_ON | LCDCF_BGON) & ~(LCDCF_BG9C00 | LCDCF_BG8000);
}

void _console_open(void) {
    display_off();
    vmemset(_SCRN0, 0, MAP_BYTES);
    _console_mode = M_TEXT_OUT;
    _console_show();
    enable_interrupts();
}

void gotoxy(uint8_t x, uint8_t y) {
    _console_x = x;
    _console_y = y;
}

void cls(void) {
    gotoxy(0, 0);
    vmemset(_SCRN0, 0, MAP_BYTES);
}
