#include "format.h"

static void write(char **output, char c) {
    *(*output)++ = c;
}

void sprintf(char *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_formatted(&buffer, format, arguments);
    *buffer = '\0';
}
