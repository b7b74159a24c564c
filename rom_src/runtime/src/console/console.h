/* What the console's modules share. */
#include <gb/gb.h>
#include <gbdk/console.h>
#include <gbdk/font.h>

#define FONT_ENCODING_MASK 3
#define FONT_HEADER_BYTES 2
#define MAP_BYTES (DEVICE_SCREEN_BUFFER_WIDTH * DEVICE_SCREEN_BUFFER_HEIGHT)

extern uint8_t _console_x, _console_y, _console_mode;
extern mfont_handle _console_font;

/* Clears the screen and enables interrupts, as GBDK does. The cursor stays. */
void _console_open(void);
/* Turns the LCD and the background on, with the map and the tiles that the console writes to. */
void _console_show(void);
