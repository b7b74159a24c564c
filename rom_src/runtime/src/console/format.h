/* The formatting behind printf and sprintf. Each compiles it with its own write(), since a call
 * through a pointer would leave the build without a tight bound on the stack. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void write(char **output, char c);

static void write_text(char **output, const char *text) {
    while (*text)
        write(output, *text++);
}

static void write_hex_digit(char **output, uint8_t digit) {
    write(output, digit + (digit < 10 ? '0' : 'A' - 10));
}

static void write_hex(char **output, uint8_t value) {
    write_hex_digit(output, value >> 4);
    write_hex_digit(output, value & 15);
}

/* A byte arrives in the low half of `value`, with any bits above it. */
static void write_number(char **output, char conversion, uint8_t is_byte, uint16_t value) {
    char digits[sizeof "-32768"];
    if (conversion == 'u') {
        write_text(output, uitoa(is_byte ? (uint8_t)value : value, digits, 10));
    } else if (conversion == 'd') {
        write_text(output, itoa(is_byte ? (int8_t)value : (int)value, digits, 10));
    } else {
        if (!is_byte)
            write_hex(output, value >> 8);
        write_hex(output, value);
    }
}

/* Returns the number of bytes of arguments used. */
static uint8_t convert(char **output, char conversion, uint8_t is_byte, va_list arguments) {
    switch (conversion) {
    case 'c':
        write(output, va_arg(arguments, char));
        return sizeof(char);
    case 's':
        write_text(output, va_arg(arguments, char *));
        return sizeof(char *);
    case 'd':
    case 'u':
    case 'x':
    case 'X':
        write_number(output, conversion, is_byte, va_arg(arguments, uint16_t));
        return sizeof(uint16_t) - is_byte;
    default:
        write(output, conversion);
        return 0;
    }
}

static void write_formatted(char **output, const char *format, va_list arguments) {
    for (char c; (c = *format++);) {
        if (c != '%') {
            write(output, c);
            continue;
        }
        do
            c = *format++;
        while ((uint8_t)(c - '0') < 10);
        uint8_t is_byte = c == 'h';
        if (is_byte)
            c = *format++;
        if (!c)
            return;
        arguments += convert(output, c, is_byte, arguments);
    }
}
