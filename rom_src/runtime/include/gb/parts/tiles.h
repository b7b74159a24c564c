/* Part of gb/gb.h: tile patterns and raw VRAM.
 *
 * A count of 0 tiles means 256. Background and window tiles follow LCDC's addressing mode. On
 * Color, VBK_REG selects the bank. */

/* 16 bytes a tile. */
void set_bkg_data(uint8_t first, uint8_t count, const uint8_t *data) OLDCALL;
void set_win_data(uint8_t first, uint8_t count, const uint8_t *data) OLDCALL;
void set_sprite_data(uint8_t first, uint8_t count, const uint8_t *data) OLDCALL;
/* page is the high byte of tile 0's address: 0x80 or 0x90. */
void set_tile_data(uint8_t first, uint8_t count, const uint8_t *data, uint8_t page) OLDCALL;
#define set_bkg_2bpp_data set_bkg_data
#define set_bkg_native_data set_bkg_data
#define set_sprite_2bpp_data set_sprite_data
#define set_sprite_native_data set_sprite_data

/* Tiles from 256 up are the sprites'. */
inline void set_native_tile_data(uint16_t first, uint8_t count, const uint8_t *data) {
    if (first >> 8)
        set_sprite_data((uint8_t)first, count, data);
    else
        set_bkg_data((uint8_t)first, count, data);
}

void get_bkg_data(uint8_t first, uint8_t count, uint8_t *data) OLDCALL;
void get_win_data(uint8_t first, uint8_t count, uint8_t *data) OLDCALL;
void get_sprite_data(uint8_t first, uint8_t count, uint8_t *data) OLDCALL;

/* 8 bytes a tile. Set bits take the foreground colour (at first 3), the rest the background (0). */
void set_bkg_1bpp_data(uint8_t first, uint8_t count, const uint8_t *data) OLDCALL;
void set_win_1bpp_data(uint8_t first, uint8_t count, const uint8_t *data) OLDCALL;
void set_sprite_1bpp_data(uint8_t first, uint8_t count, const uint8_t *data) OLDCALL;

/* The foreground in the low byte, the background in the high. */
extern uint16_t _current_1bpp_colors;

inline void set_1bpp_colors(uint8_t foreground, uint8_t background) {
    _current_1bpp_colors = background << 8 | foreground;
}

/* The last argument of each matters only to gb/drawing.h and to other consoles. */
#define set_1bpp_colors_ex(foreground, background, mode) set_1bpp_colors(foreground, background)
#define set_2bpp_palette(palette) ((void)(palette))

void set_vram_byte(uint8_t *address, uint8_t value) PRESERVES_REGS(b, c);
uint8_t get_vram_byte(uint8_t *address) PRESERVES_REGS(b, c, h, l);
/* Three names for one copy. Either side may be in VRAM. */
void vmemcpy(uint8_t *to, const uint8_t *from, uint16_t size);
void set_data(uint8_t *to, const uint8_t *from, uint16_t size);
void get_data(uint8_t *to, const uint8_t *from, uint16_t size);
void vmemset(void *to, uint8_t value, size_t size) OLDCALL;
