#include "screens/stage.h"

#include <engine/frame.h>
#include <engine/palette.h>

#include "records.h"
#include "rules/play.h"
#include "screens/screens.h"
#include "view/actors.h"
#include "view/cast.h"
#include "view/panel.h"
#include "view/scenery.h"
#include "view/sounds.h"

#define FRAMES_PER_DEATH_PICTURE 10
#define CHORES 4
#define FRAME_LINES 154
// 40% of a frame is 61 scanlines. Starting an effect takes up to 8, and the longest chore 22.
#define LINES_BEFORE_EFFECT 50
#define LINES_BEFORE_CHORE 38

void stage_open_level(void) {
    frame_next();
    board_start();
    play_reset(false);
    for (uint8_t grid = 0; grid != BOARD_GRIDS; grid++) {
        frame_next();
        board_unpack(grid);
    }
    frame_next();
    scenery_draw();
    frame_next();
    panel_draw();
    frame_next();
    stage_next_frame();
}

void stage_fade_in(void) {
    if (fade_level && frame_count % (uint8_t)FADE_FRAMES_PER_LEVEL == 0)
        fade_set(fade_level - 1);
}

void stage_next_frame(void) {
    actors_draw_player();
    actors_draw_ghosts();
    frame_next();
}

static void refresh_lives_and_sound(void) {
    panel_refresh_lives();
    if (scene == SCENE_PLAYING)
        sounds_refresh();
}

static void do_chore(void) {
    static void (*const chores[CHORES])(void) = {panel_refresh_score, scenery_refresh,
                                                 refresh_lives_and_sound, records_save};
    static uint8_t turn;
    chores[turn++ & (CHORES - 1)]();
}

// Since the frame began, with VBlank.
static uint8_t lines_used(void) {
    uint8_t line = LY_REG;
    return line < DEVICE_SCREEN_PX_HEIGHT ? line + (FRAME_LINES - DEVICE_SCREEN_PX_HEIGHT) : 0;
}

void stage_show_tick(void) {
    if (play_events)
        scenery_show_events();
    actors_draw_player();
    actors_follow_ghosts();
    if (sounds_due && lines_used() < LINES_BEFORE_EFFECT)
        sounds_start_effect();
    if (lines_used() < LINES_BEFORE_CHORE)
        do_chore();
    frame_next();
}

void stage_settle(void) {
    sounds_start_effect();
    panel_refresh_score();
    frame_next();
    panel_refresh_lives();
    scenery_settle();
    records_save();
    frame_next();
}

void stage_draw_death(uint8_t frame) {
    if (frame < DEATH_STILL_FRAMES) {
        actors_draw_ghosts();
        actors_draw_death(0);
        return;
    }
    uint8_t picture = (uint8_t)(frame - DEATH_STILL_FRAMES) / (uint8_t)FRAMES_PER_DEATH_PICTURE;
    sprite_hide_all();
    if (picture < CAST_DEATH_FRAMES)
        actors_draw_death(picture);
}
