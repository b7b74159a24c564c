// Loading a level, playing it, and the moment of capture.
#include "screens/play.h"

#include <engine/audio.h>
#include <engine/frame.h>
#include <engine/input.h>
#include <engine/random.h>

#include "assets/capture_sound.h"
#include "assets/hatch_sound.h"
#include "assets/jump_sound.h"
#include "assets/levels.h"
#include "assets/play_music.h"
#include "assets/refusal_sound.h"
#include "assets/step_sound.h"
#include "assets/wake_sound.h"
#include "draw/actors.h"
#include "draw/floor.h"
#include "draw/panel.h"
#include "game.h"
#include "rules/level.h"
#include "rules/player.h"
#include "scenes/level.h"
#include "screens/dusk.h"
#include "screens/screens.h"

#define CAUGHT_FRAMES 48
#define SHAKE_PIXELS 2

void play_open(void) {
    scene_load(&level_scene);
    floor_redraw();
    panel_open();
    frame_yield();
    actors_draw_player();
    actors_draw_ghosts();
    dusk_lift();
}

uint8_t loading_run(void) {
    random_seed(progress.last_seed);
    progress.last_seed = random_word() + sys_time;
    progress_save();
    song_stop();
    dusk_darken();
    level_carve(progress.last_seed);
    dusk_darken();
    level_populate();
    dusk_finish();
    SONG_PLAY(play_music);
    play_open();
    return SCENE_PLAYING;
}

static void play_sounds(void) {
    if (level_events & EVENT_STEP)
        EFFECT_PLAY(step_sound);
    // These share a channel, on which the shriek would silence the others at once.
    if (level_events & EVENT_WAKE)
        EFFECT_PLAY(wake_sound);
    else if (level_events & EVENT_JUMP)
        EFFECT_PLAY(jump_sound);
    else if (level_events & EVENT_REFUSAL)
        EFFECT_PLAY(refusal_sound);
}

// A press made as late as the end of VBlank still shows in the very next picture.
static void read_buttons_late(void) {
    while ((STAT_REG & STATF_LCD) == STATF_VBL) {
    }
    input_refresh();
}

static uint8_t leave_by_hatch(void) {
    song_stop();
    EFFECT_PLAY(hatch_sound);
    if (level == levels_COUNT)
        return SCENE_FINALE;
    ++level;
    progress_save();
    return SCENE_DESCENT;
}

uint8_t play_run(void) {
    do {
        if (!player.frames_left)
            read_buttons_late();
        if (input_pressed & J_START)
            return SCENE_PAUSED;
        level_update();
        play_sounds();
        floor_prepare();
        actors_update_player();
        actors_draw_ghosts();
        panel_update();
        frame_next();
        floor_present();
    } while (!(level_events & (EVENT_HATCH | EVENT_CAUGHT)));
    return level_events & EVENT_HATCH ? leave_by_hatch() : SCENE_CAUGHT;
}

uint8_t caught_run(void) {
    song_stop();
    EFFECT_PLAY(capture_sound);
    for (uint8_t frames = CAUGHT_FRAMES; frames; --frames) {
        if (frames % 2 == 0)
            frame_scroll_x += frames & 2 ? -SHAKE_PIXELS : SHAKE_PIXELS;
        actors_draw_ghosts();
        frame_next();
    }
    return SCENE_DEATH;
}
