/* Game Boy Color palettes and speed. Call these only when _cpu is CGB_TYPE. */
#ifndef RUNTIME_GB_CGB_H
#define RUNTIME_GB_CGB_H

#include <types.h>

typedef uint16_t palette_color_t;

/* From components of 0 to 31, of 0 to 255, and from 0xRRGGBB. */
#define RGB(r, g, b) ((uint16_t)(((r) & 31) | ((g) & 31) << 5 | ((b) & 31) << 10))
#define RGB8(r, g, b) RGB((r) >> 3, (g) >> 3, (b) >> 3)
#define RGBHTML(rgb) RGB8((uint32_t)(rgb) >> 16, (rgb) >> 8, (rgb))

#define RGB_WHITE RGB(31, 31, 31)
#define RGB_LIGHTGRAY RGB(21, 21, 21)
#define RGB_DARKGRAY RGB(10, 10, 10)
#define RGB_BLACK RGB(0, 0, 0)
#define RGB_RED RGB(31, 0, 0)
#define RGB_DARKRED RGB(15, 0, 0)
#define RGB_ORANGE RGB(30, 20, 0)
#define RGB_LIGHTFLESH RGB(30, 20, 15)
#define RGB_BROWN RGB(10, 10, 0)
#define RGB_YELLOW RGB(31, 31, 0)
#define RGB_DARKYELLOW RGB(21, 21, 0)
#define RGB_TEAL RGB(15, 15, 0)
#define RGB_GREEN RGB(0, 31, 0)
#define RGB_DARKGREEN RGB(0, 15, 0)
#define RGB_CYAN RGB(0, 31, 31)
#define RGB_BLUE RGB(0, 0, 31)
#define RGB_DARKBLUE RGB(0, 0, 15)
#define RGB_PURPLE RGB(21, 0, 21)
#define RGB_PINK RGB(31, 0, 31)
#define RGB_AQUA RGB(28, 5, 22)

/* There are eight palettes of four colours for each layer. Safe with the LCD on. */
void set_bkg_palette(uint8_t first, uint8_t count, const palette_color_t *colors) OLDCALL;
void set_sprite_palette(uint8_t first, uint8_t count, const palette_color_t *colors) OLDCALL;
void set_bkg_palette_entry(uint8_t palette, uint8_t entry, palette_color_t color) OLDCALL;
void set_sprite_palette_entry(uint8_t palette, uint8_t entry, palette_color_t color) OLDCALL;

/* Two names for setting palette 0 of both layers to four greys, as start-up does. */
void set_default_palette(void);
void cgb_compatibility(void);

/* Double and single speed. A change drops pending interrupts. */
void cpu_fast(void);
void cpu_slow(void);

#endif
