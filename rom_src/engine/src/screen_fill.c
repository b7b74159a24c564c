#include <engine/frame.h>
#include <engine/screen.h>

#include "internal.h"

void screen_fill(uint8_t *at, uint8_t width, uint8_t height, uint8_t tile, uint8_t attribute) {
    frame_flush();
    for (; height; height--) {
        frame_yield();
        vmemset(at, tile, width);
        if (frame_in_color) {
            frame_yield();
            VBK_REG = 1;
            vmemset(at, attribute, width);
            VBK_REG = 0;
        }
        at += VRAM_MAP_WIDTH;
    }
}
