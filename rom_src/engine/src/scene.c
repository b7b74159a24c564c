#include <engine/frame.h>
#include <engine/scene.h>
#include <engine/sprite.h>
#include <engine/text.h>
#include <string.h>

#include "internal.h"

// Between two calls of frame_yield().
#define PIECE_BYTES 64
#define TILES_END ((uint8_t *)0x9800)
#define SHARED_TILES ((uint8_t *)0x8800)

// Copies of what is being loaded: fields at fixed addresses take half the code to reach.
static Scene loading;
static SceneTiles tiles;
static ScenePalettes palettes;

static void copy_tiles(void) {
    while (tiles.bytes) {
        // Background tile 128 is at 0x8800, below tile 0.
        if (tiles.at == TILES_END)
            tiles.at = SHARED_TILES;
        uint16_t piece = TILES_END - tiles.at;
        if (piece > tiles.bytes)
            piece = tiles.bytes;
        if ((LCDC_REG & LCDCF_ON) && piece > PIECE_BYTES)
            piece = PIECE_BYTES;
        frame_yield();
        engine_copy_vram(tiles.at, tiles.tiles, piece);
        tiles.at += piece;
        tiles.tiles += piece;
        tiles.bytes -= piece;
    }
}

static void load_tiles(void) {
    memcpy(&tiles, loading.tiles, sizeof tiles);
    if (tiles.vram_bank && !frame_in_color)
        return;
    uint8_t bank = bank_swap(tiles.rom_bank);
    VBK_REG = tiles.vram_bank;
    if (tiles.unpack)
        tiles.unpack(tiles.tiles, tiles.at);
    else
        copy_tiles();
    VBK_REG = 0;
    bank_swap(bank);
}

static void load_palettes(void) {
    memcpy(&palettes, loading.palettes, sizeof palettes);
    frame_yield();
    uint8_t bank = bank_swap(palettes.rom_bank);
    palette_set(palettes.first, palettes.count, palettes.colors);
    bank_swap(bank);
}

void scene_load(const Scene *layout) {
    memcpy(&loading, layout, sizeof loading);
    frame_flush();
    sprite_hide_all();
    frame_scroll_x = frame_scroll_y = 0;
    LCDC_REG = (LCDC_REG & ~LCDCF_OBJ16) | loading.sprite_size;

    for (; loading.tiles_count; loading.tiles_count--, loading.tiles++)
        load_tiles();
    for (; loading.palettes_count; loading.palettes_count--, loading.palettes++)
        load_palettes();
    frame_yield();
    if (loading.font)
        text_use_font(loading.font, loading.font_bank);
}
