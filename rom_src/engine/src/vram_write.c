#include <engine/vram.h>
#include <string.h>

#include "internal.h"

void vram_write(uint8_t *at, uint8_t length, const uint8_t *source) {
    while (length) {
        uint8_t run = VRAM_ROOM(at);
        if (run > length)
            run = length;
        length -= run;
        memcpy(vram_reserve(at, run), source, run);
        source += run;
        at = VRAM_ROW(at);
    }
}
