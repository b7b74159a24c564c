// Loads what a [scenes.NAME] table of game.toml lists. "scenes/NAME.h" declares NAME_scene,
// includes its assets' headers and defines, for each of its sprites:
//
//   NAME_SPRITE_OAM          the first OAM slot of the first instance
//   NAME_SPRITE_OAM_STRIDE   the slots that one instance takes
//   NAME_SPRITE_OAM_COUNT    the number of instances
//   NAME_SPRITE_SPRITE(i)    an initialiser for the Sprite (engine/sprite.h) of instance i
//
// and NAME_OAM_USED, the first free slot. To change screens:
//
//   fade_out();
//   scene_load(&title_scene);
//   SCREEN_DRAW(BKG_AT(0, 0), logo);
//   fade_in();
#ifndef ENGINE_SCENE_H
#define ENGINE_SCENE_H

#include <engine/palette.h>
#include <stdint.h>

// The build writes these; games only pass them on.
typedef struct SceneTiles {
    const uint8_t *tiles;
    uint16_t bytes;
    uint8_t *at;
    uint8_t vram_bank;
    uint8_t rom_bank;
    uint8_t *(*unpack)(const uint8_t *source, uint8_t *destination); // NULL for plain tiles.
} SceneTiles;

typedef struct ScenePalettes {
    const palette_color_t *colors;
    uint8_t first;
    uint8_t count;
    uint8_t rom_bank;
} ScenePalettes;

typedef struct Scene {
    const SceneTiles *tiles;
    uint8_t tiles_count;
    const ScenePalettes *palettes;
    uint8_t palettes_count;
    const uint8_t *font;
    uint8_t font_bank;
    uint8_t sprite_size; // LCDCF_OBJ8 or LCDCF_OBJ16.
} Scene;

// Loads the scene's tiles and Color palettes, banked and compressed ones too, and selects its first
// font and its sprite size. It flushes the VRAM queue, hides all sprites and zeroes the scroll, and
// leaves the maps as they are (see engine/screen.h).
//
// The LCD may be on: the load then calls frame_yield() as it goes.
void scene_load(const Scene *layout);

#endif
