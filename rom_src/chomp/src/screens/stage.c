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

void stage_open_level(void) {
    board_start();
    play_reset(false);
    frame_next();
    scenery_draw();
    frame_next();
    panel_draw();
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

static void do_chore(void) {
    switch (frame_count & 7) {
    case 0:
    case 4:
        panel_refresh_score();
        break;
    case 1:
    case 5:
        scenery_refresh();
        break;
    case 2:
        panel_refresh_high_score();
        break;
    case 6:
        records_save();
        break;
    default:
        panel_refresh_lives();
        if (scene == SCENE_PLAYING)
            sounds_refresh();
    }
}

void stage_show_tick(void) {
    scenery_show_events();
    do_chore();
    stage_next_frame();
}

void stage_settle(void) {
    panel_refresh_score();
    panel_refresh_high_score();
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
