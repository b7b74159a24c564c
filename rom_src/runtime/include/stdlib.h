/* The part of the C library that GBDK has. rand() is in rand.h. */
#ifndef RUNTIME_STDLIB_H
#define RUNTIME_STDLIB_H

#include <types.h>

/* Stops the program. Interrupts go on. */
void exit(int status) OLDCALL;

int abs(int value);
long labs(long value);
int atoi(const char *text);
long atol(const char *text);

/* Return the buffer. As in GBDK for the Game Boy, the text is decimal whatever the radix. */
char *itoa(int value, char *buffer, unsigned char radix);
char *uitoa(unsigned int value, char *buffer, unsigned char radix);
char *ltoa(long value, char *buffer, unsigned char radix);
char *ultoa(unsigned long value, char *buffer, unsigned char radix);

/* Using any of these reserves a heap of 2 KiB. */
void *malloc(size_t size);
void *calloc(size_t count, size_t size);
void *realloc(void *block, size_t size);
void free(void *block);

void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));
void *bsearch(const void *key, const void *items, size_t count, size_t size,
              int (*compare)(const void *, const void *));

#endif
