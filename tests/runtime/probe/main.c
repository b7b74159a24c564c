/* Runs whichever job a test posts, with interrupts live as in a game. */
#include "probe.h"

volatile uint8_t job;
uint16_t a[8], result;
uint8_t trace[32], traced;
uint16_t initialised = 0x1234;

void run_job(uint8_t number);

static void note(uint8_t id) {
    if (traced < sizeof trace)
        trace[traced++] = id;
}

void note_1(void) {
    note(1);
}

void note_2(void) {
    note(2);
}

void note_3(void) {
    note(3);
}

const uint8_t *offsets = trace;

void wobble(void) {
    SCX_REG = offsets[(uint8_t)(LY_REG & 7)];
}

void dawdle(void) {
    delay(2);
}

void main(void) {
    for (;;) {
        vsync();
        if (job) {
            run_job(job);
            job = 0;
        }
    }
}
