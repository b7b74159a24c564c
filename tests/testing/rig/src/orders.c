#include "rig.h"

static uint8_t timer = 22;

static void spin(void) {
    disable_interrupts();
    for (;;)
        timer++;
}

static void beep(void) {
    NR52_REG = 0x80;
    NR51_REG = 0x20;
    NR21_REG = 0x80;
    NR22_REG = 0xF0;
    /* 131072 / (2048 - 0x700) = 512 Hz */
    NR23_REG = 0x00;
    NR24_REG = 0x87;
}

void obey(void) {
    uint8_t given = order;
    order = IDLE;
    if (given == ILLEGAL)
        __asm__(".db 0xD3");
    if (given == BREAKPOINT)
        __asm__(".db 0xDB");
    if (given == PADDING)
        __asm__("call 0x3F00");
    if (given == HANG)
        spin();
    if (given == BEEP)
        beep();
    if (given == SAVE) {
        ENABLE_RAM;
        *(uint8_t *)0xA000 = 0x5A;
        DISABLE_RAM;
    }
}
