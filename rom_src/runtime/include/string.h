/* The string functions that GBDK has, with its int lengths. Most are SDCC's. */
#ifndef RUNTIME_STRING_H
#define RUNTIME_STRING_H

#include <types.h>

void *memcpy(void *to, const void *from, size_t size);
void *memmove(void *to, const void *from, size_t size);
void *memset(void *to, int value, size_t size);
int memcmp(const void *a, const void *b, size_t size);

int strlen(const char *text);
char *strcpy(char *to, const char *from);
char *strncpy(char *to, const char *from, int size);
char *strcat(char *to, const char *from);
char *strncat(char *to, const char *from, int size);
int strcmp(const char *a, const char *b);
int strncmp(const char *a, const char *b, int size);

/* Reverses the text in place, and returns it. */
char *reverse(char *text);

#endif
