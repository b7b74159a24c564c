#include <engine/audio.h>
#include <engine/frame.h>
#include <engine/screen.h>
#include <engine/text.h>

#include "assets/step_sound.h"
#include "assets/title_music.h"
#include "game.h"
#include "scenes/title.h"
#include "screens/page.h"
#include "screens/screens.h"

#define PROMPT_ROW 15
#define CHOICE_ROW 13
#define HINT_ROW 17

static void draw_choice(void) {
    text_print(BKG_AT(12, CHOICE_ROW), start_level > 1 ? "<LV" : " LV");
    text_number(BKG_AT(15, CHOICE_ROW), 2, start_level);
    text_print(BKG_AT(17, CHOICE_ROW), start_level < progress.deepest_level ? ">" : " ");
    frame_yield();
}

static void choose_level(uint8_t presses) {
    if (presses & J_LEFT && start_level > 1)
        --start_level;
    else if (presses & J_RIGHT && start_level < progress.deepest_level)
        ++start_level;
    else
        return;
    EFFECT_PLAY(step_sound);
    draw_choice();
}

uint8_t title_run(void) {
    page_open(&title_scene);
    SONG_PLAY(title_music);
    SCREEN_DRAW(BKG_AT(0, 0), title_art);
    page_centre(HINT_ROW, "SELECT FOR HELP");
    if (progress.deepest_level > 1)
        draw_choice();
    for (;;) {
        uint8_t presses = page_frame();
        choose_level(presses);
        if (presses & J_START) {
            level = start_level;
            return SCENE_LOADING;
        }
        if (presses & J_SELECT)
            return SCENE_HELP;
        page_blink(PROMPT_ROW, "PRESS START");
    }
}
