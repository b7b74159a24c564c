#include <engine/frame.h>
#include <engine/scene.h>
#include <engine/sprite.h>
#include <engine/text.h>

#include "internal.h"

// Between two calls of frame_yield(). It divides the 2,048 bytes of a tile block.
#define PIECE_BYTES 64
#define TILES_END ((uint8_t *)0x9800)
#define SHARED_TILES ((uint8_t *)0x8800)

static void copy_tiles(const SceneTiles *part) {
    const uint8_t *tiles = part->tiles;
    uint8_t *at = part->at;
    uint16_t left = part->bytes;
    while (left) {
        // Background tile 128 is at 0x8800, below tile 0.
        if (at == TILES_END)
            at = SHARED_TILES;
        uint16_t piece = TILES_END - at;
        if (piece > left)
            piece = left;
        if ((LCDC_REG & LCDCF_ON) && piece > PIECE_BYTES)
            piece = PIECE_BYTES;
        frame_yield();
        set_data(at, tiles, piece);
        at += piece;
        tiles += piece;
        left -= piece;
    }
}

static void load_tiles(const SceneTiles *part) {
    if (part->vram_bank && !frame_in_color)
        return;
    uint8_t bank = bank_swap(part->rom_bank);
    VBK_REG = part->vram_bank;
    if (part->unpack)
        part->unpack(part->tiles, part->at);
    else
        copy_tiles(part);
    VBK_REG = 0;
    bank_swap(bank);
}

static void load_palettes(const ScenePalettes *part) {
    frame_yield();
    uint8_t bank = bank_swap(part->rom_bank);
    palette_set(part->first, part->count, part->colors);
    bank_swap(bank);
}

void scene_load(const Scene *layout) {
    vram_flush();
    sprite_hide_all();
    frame_scroll_x = frame_scroll_y = 0;
    LCDC_REG = (LCDC_REG & ~LCDCF_OBJ16) | layout->sprite_size;

    const SceneTiles *tiles = layout->tiles;
    for (uint8_t left = layout->tiles_count; left; left--)
        load_tiles(tiles++);
    const ScenePalettes *palettes = layout->palettes;
    for (uint8_t left = layout->palettes_count; left; left--)
        load_palettes(palettes++);
    frame_yield();
    if (layout->font)
        text_use_font(layout->font, layout->font_bank);
}
