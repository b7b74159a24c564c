/* Fonts for stdio.h. */
#ifndef RUNTIME_GBDK_FONT_H
#define RUNTIME_GBDK_FONT_H

#include <types.h>

/* A font is a byte of these flags, a tile count, a table from characters to tiles unless
 * FONT_NOENCODING, and the tiles: 8 bytes each if FONT_COMPRESSED, else 16. */
#define FONT_256ENCODING 0
#define FONT_128ENCODING 1
#define FONT_NOENCODING 2
#define FONT_COMPRESSED 4

/* Bold, thin, slanted, and digits and capitals only. They have the tile numbers and counts of
 * GBDK's fonts of these names, but gbforge's own letter shapes. */
extern uint8_t font_ibm[], font_spect[], font_italic[], font_min[];
/* Needs full GBDK. */
extern uint8_t font_ibm_fixed[];

/* The address of an mfont_handle. */
typedef uint16_t font_t;

typedef struct sfont_handle {
    uint8_t first_tile;
    void *font;
} mfont_handle, *pmfont_handle;

/* Clears the screen, shows the background and forgets the loaded fonts. */
void font_init(void);
/* Loads a font into the next free tiles, with the LCD off for a moment, and selects it.
 * Returns 0 if six are loaded already. */
font_t font_load(void *font);
/* Selects a loaded font. Returns 0. */
font_t font_set(font_t handle);
/* The colours of the compressed fonts loaded from now on. */
void font_color(uint8_t foreground, uint8_t background);

#endif
