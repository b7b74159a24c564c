/* The cursor of stdio.h, on a screen of 20 by 18 characters. */
#ifndef RUNTIME_GBDK_CONSOLE_H
#define RUNTIME_GBDK_CONSOLE_H

#include <types.h>

void gotoxy(uint8_t x, uint8_t y);
uint8_t posx(void);
uint8_t posy(void);
/* Writes at the cursor without moving it. */
void setchar(char c);
/* Clears the screen and moves the cursor to the top left. */
void cls(void);

#endif
