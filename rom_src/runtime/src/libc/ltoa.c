#include <stdlib.h>

/* SDCC's. */
void __ltoa(long value, char *buffer, unsigned char radix);
void __ultoa(unsigned long value, char *buffer, unsigned char radix);

char *ltoa(long value, char *buffer, unsigned char radix) {
    __ltoa(value, buffer, radix);
    return buffer;
}

char *ultoa(unsigned long value, char *buffer, unsigned char radix) {
    __ultoa(value, buffer, radix);
    return buffer;
}
