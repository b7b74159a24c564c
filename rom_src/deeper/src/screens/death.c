#include <engine/audio.h>
#include <engine/screen.h>

#include "assets/death_music.h"
#include "game.h"
#include "scenes/death.h"
#include "screens/page.h"
#include "screens/screens.h"

uint8_t death_run(void) {
    page_open(&death_scene);
    SCREEN_DRAW(BKG_AT(0, 0), death_art);
    page_centre(15, "IT SAW YOUR LIGHT.");
    SONG_PLAY(death_music);
    for (;;) {
        uint8_t presses = page_frame();
        if (presses & J_START)
            return SCENE_LOADING;
        if (presses & J_SELECT)
            return SCENE_TITLE;
        page_blink(17, "START TO RETRY");
    }
}
