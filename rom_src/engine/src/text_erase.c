#include <engine/text.h>
#include <string.h>

#include "internal.h"

void text_erase(uint8_t *at, uint8_t width) {
    memset(text_line, TEXT_TILE(' '), sizeof text_line);
    text_write(at, width);
}
