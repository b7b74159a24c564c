#include <engine/text.h>

#include "internal.h"

void text_number(uint8_t *at, uint8_t width, uint32_t value) {
    text_spell_number(text_line, width, value);
    text_write(at, width % TEXT_ZEROS);
}
