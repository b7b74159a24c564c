#include <engine/frame.h>
#include <engine/text.h>

#include "internal.h"

uint8_t text_line[VRAM_MAP_WIDTH];

void text_write(uint8_t *at, uint8_t count) {
    if (count > VRAM_ROOM(at))
        count = VRAM_ROOM(at);
    vram_write(at, count, text_line);
    if (frame_in_color && text_attribute != TEXT_KEEP_ATTRIBUTE) {
        vram_bank(1);
        vram_fill(at, count, text_attribute);
        vram_bank(0);
    }
}
