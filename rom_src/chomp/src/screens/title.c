#include <engine/audio.h>
#include <engine/frame.h>
#include <engine/input.h>
#include <engine/palette.h>
#include <engine/scene.h>
#include <engine/screen.h>
#include <engine/text.h>

#include "assets/blip.h"
#include "assets/title_tune.h"
#include "records.h"
#include "scenes/title.h"
#include "screens/screens.h"
#include "screens/stage.h"
#include "view/marquee.h"
#include "view/panel.h"

#define IDLE_FRAMES (14 * 60)
#define PROMPT_AT BKG_AT(4, 14)
#define PROMPT "PRESS START!"
#define STATUS_ROW 16
#define BLINK_PHASE (frame_count & 63)
#define BLINK_SHOWN_FRAMES 48

// The arrows show which ways there is a choice.
static void draw_level(void) {
    text_attribute = lettering_PALETTE_ORIGIN;
    text_print(BKG_AT(1, STATUS_ROW), start_level > 1 ? "<LV" : " LV");
    text_number(BKG_AT(4, STATUS_ROW), 3, start_level);
    text_print(BKG_AT(7, STATUS_ROW), start_level < best_level ? ">" : " ");
}

static void draw(void) {
    scene_load(&title_scene);
    screen_fill(BKG_AT(0, marquee_ROWS), DEVICE_SCREEN_WIDTH, DEVICE_SCREEN_HEIGHT - marquee_ROWS,
                TEXT_TILE(' '), lettering_PALETTE_ORIGIN);
    marquee_draw();
    frame_next();
    text_print(BKG_AT(9, STATUS_ROW), "HI");
    text_number(BKG_AT(12, STATUS_ROW), SCORE_FORMAT, high_score);
    draw_level();
    frame_next();
}

static void choose_level(void) {
    if ((input_pressed & J_RIGHT) && start_level < best_level)
        start_level++;
    else if ((input_pressed & J_LEFT) && start_level > 1)
        start_level--;
    else
        return;
    EFFECT_PLAY(blip);
    draw_level();
}

// It prints in every eighth frame, so that the prompt shows soon in whatever phase the title opens.
static void blink_prompt(void) {
    text_attribute = marquee_PALETTE_ORIGIN;
    if (BLINK_PHASE == BLINK_SHOWN_FRAMES)
        text_erase(PROMPT_AT, sizeof PROMPT - 1);
    else if (BLINK_PHASE < BLINK_SHOWN_FRAMES && (frame_count & 7) == 0)
        text_print(PROMPT_AT, PROMPT);
}

bool title_run(void) {
    bool started = false;
    scene = SCENE_TITLE;
    draw();
    if (!song_playing())
        SONG_PLAY(title_tune);
    for (uint16_t idle = IDLE_FRAMES; idle && !started; idle--) {
        stage_fade_in();
        choose_level();
        blink_prompt();
        marquee_animate();
        frame_next();
        if (input_held)
            idle = IDLE_FRAMES;
        started = input_held & J_START;
    }
    fade_out();
    return started;
}
