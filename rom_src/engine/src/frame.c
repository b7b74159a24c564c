#include <engine/frame.h>
#include <engine/input.h>
#include <engine/vram.h>

#include "internal.h"

#define HEADER_COLOR_FLAG (*(const uint8_t *)0x0143 & 0x80)
#define VBLANK_LINE 144
#define YIELD_LINE 120

// A full queue takes about 50 lines to write while the LCD is drawing.
#define LAST_FLUSH_LINE (YIELD_LINE - 50)

uint8_t frame_scroll_x;
uint8_t frame_scroll_y;
uint8_t frame_count;
bool frame_in_color;
void (*frame_sound)(void);
volatile bool frame_ending;

void frame_init(void) {
    // A Color runs a cartridge without the flag as a DMG: with no second VRAM bank.
    if (_cpu == CGB_TYPE && HEADER_COLOR_FLAG)
        frame_in_color = true;
    palette_init();
    LCDC_REG = LCDCF_ON | LCDCF_WIN9C00 | LCDCF_OBJON | LCDCF_BGON;
}

void frame_next(void) {
    frame_ending = true;
    vsync();
    SCX_REG = frame_scroll_x;
    SCY_REG = frame_scroll_y;
    if (palette_changed)
        palette_upload();
    vram_flush();
    if (frame_sound)
        frame_sound();
    frame_ending = false;
    input_poll();
    frame_count++;
}

void frame_wait(uint8_t frames) {
    for (; frames; frames--)
        frame_next();
}

void frame_yield(void) {
    if ((uint8_t)(LY_REG - YIELD_LINE) < VBLANK_LINE - YIELD_LINE)
        frame_next();
}

void frame_flush(void) {
    if (vram_queue_tail == vram_queue)
        return;
    if ((uint8_t)(LY_REG - LAST_FLUSH_LINE) < VBLANK_LINE - LAST_FLUSH_LINE)
        frame_next();
    else
        vram_flush();
}
