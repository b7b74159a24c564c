#include "format.h"

static void write(char **output, char c) {
    (void)output;
    putchar(c);
}

void printf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_formatted(NULL, format, arguments);
}
