#include <engine/frame.h>
#include <engine/palette.h>
#include <engine/text.h>
#include <string.h>

#include "internal.h"

uint8_t text_line[VRAM_MAP_WIDTH];

void text_write(uint8_t *at, uint8_t count) {
    if (fade_level == FADE_BLACK)
        frame_yield();
    if (count > VRAM_ROOM(at))
        count = VRAM_ROOM(at);
    if (!count)
        return;
    memcpy(vram_reserve(at, count), text_line, count);
    if (frame_in_color && text_attribute != TEXT_KEEP_ATTRIBUTE) {
        vram_bank(1);
        memset(vram_reserve(at, count), text_attribute, count);
        vram_bank(0);
    }
}
