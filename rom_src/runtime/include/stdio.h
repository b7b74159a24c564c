/* Text on the background. The first character written loads font_ibm and clears the screen. */
#ifndef RUNTIME_STDIO_H
#define RUNTIME_STDIO_H

#include <types.h>

/* Writes at the cursor and moves it on. A program may define its own, which printf then uses. */
void putchar(char c) OLDCALL;
/* Ends with a new line. */
void puts(const char *text);

/* %d, %u, %x (always four digits) and %s take 16 bits.
 * %c, %hd, %hu and %hx (two digits) take 8, and their argument MUST be cast to an 8-bit type:
 * without a cast the compiler passes 16. A width is accepted and ignored, as in GBDK. */
void printf(const char *format, ...);
void sprintf(char *buffer, const char *format, ...);

/* These need full GBDK, for its on-screen keyboard. */
char getchar(void) OLDCALL;
char *gets(char *buffer) OLDCALL;

#endif
