// Deeper: an isometric horror maze. rules/ is the game, draw/ shows it, and screens/ joins them.
#include <engine/audio.h>
#include <engine/frame.h>
#include <engine/palette.h>

#include "game.h"
#include "screens/page.h"
#include "screens/screens.h"

static uint8_t (*const screens[])(void) = {
    [SCENE_TITLE] = title_run,   [SCENE_LOADING] = loading_run, [SCENE_PLAYING] = play_run,
    [SCENE_CAUGHT] = caught_run, [SCENE_DESCENT] = descent_run, [SCENE_DEATH] = death_run,
    [SCENE_PAUSED] = pause_run,  [SCENE_FINALE] = finale_run,   [SCENE_HELP] = help_run,
};

// A sprite's colour 0 is transparent. The player has a dark middle shade and the ghosts a pale one.
#define PLAYER_SHADES DMG_PALETTE(DMG_WHITE, DMG_WHITE, DMG_DARK_GRAY, DMG_BLACK)
#define GHOST_SHADES DMG_PALETTE(DMG_WHITE, DMG_WHITE, DMG_LITE_GRAY, DMG_BLACK)

void main(void) {
    frame_init();
    audio_init();
    page_init();
    palette_set_dmg(PALETTE_DMG_NORMAL, PLAYER_SHADES, GHOST_SHADES);
    progress_load();
    for (;;)
        scene = screens[scene]();
}
