/* A Super Game Boy's several pads. Each call of joypad() moves it on to the next. */
#include <gb/gb.h>

/* Asks for 1, 2 or 4. */
void _sgb_request_pads(uint8_t count);
/* The pad that joypad() will read, from 0. Always 0 on other models. */
uint8_t _sgb_current_pad(void);
