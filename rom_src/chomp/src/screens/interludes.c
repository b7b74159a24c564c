#include "screens/interludes.h"

#include <engine/audio.h>
#include <engine/frame.h>
#include <engine/input.h>
#include <engine/palette.h>

#include "assets/blip.h"
#include "assets/cleared_tune.h"
#include "assets/death_tune.h"
#include "assets/over_tune.h"
#include "assets/start_tune.h"
#include "rules/player.h"
#include "rules/score.h"
#include "screens/screens.h"
#include "screens/stage.h"
#include "view/actors.h"
#include "view/colors.h"
#include "view/icons.h"
#include "view/scenery.h"
#include "view/sounds.h"

#define LEVEL_NAME_FRAMES 50
#define READY_FRAMES 90
#define CLEARED_STILL_FRAMES 30
#define FLASHES 4
#define FLASH_FRAMES 12
#define GAME_OVER_FRAMES 420

// The player may choose his first direction while he waits.
static void wait_for_start(uint8_t frames) {
    for (; frames; frames--) {
        player_steer(input_pressed & INPUT_DPAD, input_held & INPUT_DPAD);
        stage_fade_in();
        stage_next_frame();
    }
}

void interlude_level(bool first) {
    banner_show_level();
    if (first)
        SONG_PLAY(start_tune);
    wait_for_start(first ? 2 * LEVEL_NAME_FRAMES : LEVEL_NAME_FRAMES);
}

void interlude_ready(void) {
    scene = SCENE_READY;
    scenery_settle();
    banner_show("READY!", ICON_YELLOW);
    wait_for_start(READY_FRAMES);
    banner_hide();
    stage_next_frame();
}

void interlude_pause(void) {
    scene = SCENE_PAUSED;
    song_pause(true);
    EFFECT_PLAY(blip);
    stage_settle();
    banner_show("PAUSE", ICON_YELLOW);
    do
        frame_next();
    while (!(input_pressed & J_START));
    banner_hide();
    frame_next();
    song_pause(false);
    scene = SCENE_PLAYING;
}

void interlude_death(void) {
    scene = SCENE_DYING;
    if (lives)
        lives--;
    sounds_stop();
    stage_settle();
    for (uint8_t frame = 0; frame != DEATH_FRAMES; frame++) {
        if (frame == DEATH_STILL_FRAMES)
            SONG_PLAY(death_tune);
        stage_draw_death(frame);
        frame_next();
    }
}

void interlude_cleared(void) {
    scene = SCENE_CLEARED;
    song_stop();
    stage_settle();
    frame_wait(CLEARED_STILL_FRAMES);
    sounds_stop();
    SONG_PLAY(cleared_tune);
    actors_hide_ghosts();
    for (uint8_t half = 2 * FLASHES; half; half--) {
        colors_flash_walls(!(half & 1));
        frame_wait(FLASH_FRAMES);
    }
    fade_out();
}

bool interlude_game_over(void) {
    bool again = false;
    scene = SCENE_GAME_OVER;
    banner_show("GAME OVER", ICON_RED);
    SONG_PLAY(over_tune);
    for (uint16_t frames = GAME_OVER_FRAMES; frames && !again; frames--) {
        frame_next();
        again = input_pressed & J_START;
    }
    song_stop();
    fade_out();
    return again;
}
