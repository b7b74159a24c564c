#include <engine/vram.h>

#include "internal.h"

void vram_fill(uint8_t *at, uint8_t length, uint8_t value) {
    while (length) {
        uint8_t run = VRAM_ROOM(at);
        if (run > length)
            run = length;
        length -= run;
        uint8_t *to = vram_reserve(at, run);
        do
            *to++ = value;
        while (--run);
        at = VRAM_ROW(at);
    }
}
