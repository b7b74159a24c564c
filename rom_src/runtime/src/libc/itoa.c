#include <stdlib.h>

/* SDCC's. */
void __itoa(int value, char *buffer, unsigned char radix);
void __uitoa(unsigned int value, char *buffer, unsigned char radix);

char *itoa(int value, char *buffer, unsigned char radix) {
    __itoa(value, buffer, radix);
    return buffer;
}

char *uitoa(unsigned int value, char *buffer, unsigned char radix) {
    __uitoa(value, buffer, radix);
    return buffer;
}
