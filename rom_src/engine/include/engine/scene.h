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

#include <stdint.h>

typedef struct Scene Scene;

// Loads the scene's tiles and Color palettes, banked and compressed ones too, and selects its first
// font and its sprite size. It flushes the VRAM queue, hides all sprites and zeroes the scroll, and
// leaves the maps as they are (see engine/screen.h).
//
// The LCD may be on: the load then calls frame_yield() as it goes. Compressed tiles are unpacked on
// the stack, and no frame is yielded while one asset is being unpacked.
void scene_load(const Scene *layout);

#endif
