#include <stdlib.h>

static uint32_t const powers[] = {1000000000, 100000000, 10000000, 1000000, 100000,
                                  10000,      1000,      100,      10,      1};

/* Subtracts powers of ten, because the processor cannot divide. */
char *ultoa(unsigned long value, char *buffer, unsigned char radix) {
    char *next = buffer;
    (void)radix;
    for (uint8_t i = 0; i < 10; i++) {
        uint32_t power = powers[i];
        char digit = '0';
        for (; value >= power; value -= power)
            digit++;
        if (digit != '0' || next != buffer || i == 9)
            *next++ = digit;
    }
    *next = '\0';
    return buffer;
}

char *ltoa(long value, char *buffer, unsigned char radix) {
    if (value >= 0)
        return ultoa(value, buffer, radix);
    *buffer = '-';
    return ultoa(-value, buffer + 1, radix) - 1;
}
