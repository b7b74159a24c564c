#include "rig.h"

#include <stdarg.h>

uint16_t distance_squared(int8_t across, int8_t down) {
    return across * across + down * down;
}

int16_t byte_word(uint8_t zeta, int16_t alpha) {
    return zeta - alpha;
}

int16_t word_byte(int16_t zeta, uint8_t alpha) {
    return zeta - alpha;
}

int32_t word_word_byte(uint16_t first, int16_t second, int8_t third) {
    return (int32_t)first - second + third;
}

int32_t long_byte(int32_t first, uint8_t second) {
    return first - second;
}

int8_t negate(int8_t value) {
    return -value;
}

uint16_t old_style(uint8_t first, uint16_t second) OLDCALL {
    return second - first;
}

int16_t total(uint8_t count, ...) {
    int16_t sum = 0;
    va_list values;
    va_start(values, count);
    while (count--)
        sum += va_arg(values, int16_t);
    return sum;
}

Point mirrored(uint8_t shift, Point point) {
    Point result = {point.y + shift, point.x};
    return result;
}

char *shout(char *text) {
    for (; *text; text++)
        *text -= 'a' - 'A';
    return text;
}

bool scare(Ghost *ghost, Mood mood) {
    ghost->mood = mood;
    return ghost->x < 0;
}

void wait_frames(uint8_t count) {
    while (count--)
        vsync();
}
