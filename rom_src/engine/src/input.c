#include <engine/input.h>

uint8_t input_held;
uint8_t input_pressed;
uint8_t input_released;
static uint8_t held_before;

void input_poll(void) {
    held_before = input_held;
    input_refresh();
}

void input_refresh(void) {
    uint8_t held = joypad();
    uint8_t changed = held ^ held_before;
    input_held = held;
    input_pressed = changed & held;
    input_released = changed & held_before;
}
