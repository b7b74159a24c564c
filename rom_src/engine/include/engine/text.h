// Text and numbers in a [fonts] asset, written through the VRAM queue.
// `at` is BKG_AT(x, y) or WIN_AT(x, y). Text past column 31 is cut off. While the screen is faded
// to black these calls use frame_yield(), so a page of text can be written without missing a frame.
#ifndef ENGINE_TEXT_H
#define ENGINE_TEXT_H

#include <engine/vram.h>
#include <gbdk/platform.h>
#include <stdint.h>

// The Color attribute (palette number) written under text. Selecting a font sets it to the font's
// palette. TEXT_KEEP_ATTRIBUTE writes none, which halves the work on Color.
extern uint8_t text_attribute;
#define TEXT_KEEP_ATTRIBUTE 0xFF

// Selects a font whose tiles are loaded. scene_load() selects the scene's first.
void text_use_font(const uint8_t *font, uint8_t bank);
#define TEXT_USE_FONT(name) text_use_font(name##_font, BANK(name))

// The tile of a printable ASCII character in the selected font, for use with engine/vram.h.
extern uint8_t text_tiles[96];
#define TEXT_TILE(character) (text_tiles[(uint8_t)((character) - ' ')])

// Writes UTF-8 text; '\n' continues below `at`. A letter that the font lacks is drawn in its other
// case, and any other missing character as a space.
void text_print(uint8_t *at, const char *text);

// Writes `width` spaces.
void text_erase(uint8_t *at, uint8_t width);

// Writes a number right-aligned in `width` cells (1-10), padded with spaces, or with zeros when
// `width` has TEXT_ZEROS added. A number that does not fit shows as all nines.
void text_number(uint8_t *at, uint8_t width, uint32_t value);
#define TEXT_ZEROS 0x40

// Stores the tiles that text_number() would write, and queues nothing: for a number that is shown
// twice, or drawn some other way.
void text_spell_number(uint8_t *tiles, uint8_t width, uint32_t value);

#endif
