#include <stdio.h>

void puts(const char *text) {
    while (*text)
        putchar(*text++);
    putchar('\n');
}
