#include <gb/gb.h>
#include <gb/sgb.h>

#define PULSE_START 0x00
#define PULSE_ONE P1F_GET_BTN
#define PULSE_ZERO P1F_GET_DPAD
#define PACKET_GAP_MS 70

/* A pulse must last 5 microseconds, and the gap after it 15: the return and the next call. */
static void pulse(uint8_t lines) {
    P1_REG = lines;
    (void)P1_REG;
    (void)P1_REG;
    P1_REG = P1F_GET_NONE;
    (void)P1_REG;
    (void)P1_REG;
}

static void send_bits(uint8_t value) {
    for (uint8_t bit = 1; bit; bit <<= 1)
        pulse(value & bit ? PULSE_ONE : PULSE_ZERO);
}

void sgb_transfer(uint8_t *packets) {
    for (uint8_t count = *packets & 7; count; count--) {
        pulse(PULSE_START);
        for (uint8_t i = 16; i; i--)
            send_bits(*packets++);
        pulse(PULSE_ZERO);
        delay(PACKET_GAP_MS);
    }
}
