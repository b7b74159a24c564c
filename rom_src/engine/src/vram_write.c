#include <engine/vram.h>

#include "internal.h"

void vram_write(uint8_t *at, uint8_t length, const uint8_t *source) {
    while (length) {
        uint8_t run = VRAM_ROOM(at);
        if (run > length)
            run = length;
        length -= run;
        uint8_t *to = vram_reserve(at, run);
        do
            *to++ = *source++;
        while (--run);
        at = VRAM_ROW(at);
    }
}
