#include <engine/frame.h>
#include <engine/input.h>
#include <engine/palette.h>
#include <engine/random.h>
#include <engine/scene.h>

#include "rules/autopilot.h"
#include "rules/play.h"
#include "rules/score.h"
#include "scenes/play.h"
#include "screens/screens.h"
#include "screens/stage.h"
#include "view/icons.h"
#include "view/scenery.h"

#define DEMO_FRAMES (30 * 60)
#define CAPTION_FRAMES 60

static uint8_t demos_shown;

static void show_caption(void) {
    banner_show("DEMO", ICON_RED);
    for (uint8_t frames = CAPTION_FRAMES; frames && !input_pressed; frames--) {
        stage_fade_in();
        stage_next_frame();
    }
    banner_hide();
}

static void play(void) {
    for (uint16_t frames = DEMO_FRAMES; frames && !input_pressed; frames--) {
        autopilot_steer();
        play_tick();
        stage_show_tick();
        if (play_events & (EVENT_CAUGHT | EVENT_CLEARED))
            return;
    }
}

static void show_death(void) {
    for (uint8_t frame = 0; frame != DEATH_FRAMES && !input_pressed; frame++) {
        stage_draw_death(frame);
        frame_next();
    }
}

bool demo_run(void) {
    scene = SCENE_DEMO;
    scene_load(&play_scene);
    random_seed(sys_time);
    score_reset();
    lives = 0;
    level = 1 + demos_shown++ % (uint8_t)mazes_COUNT;
    stage_open_level();
    show_caption();
    play();
    if (play_events & EVENT_CAUGHT)
        show_death();
    bool started = input_pressed & J_START;
    fade_out();
    score_reset();
    return started;
}
