// A squirrel gathers every acorn in the forest and brings them home.
#include <engine/audio.h>
#include <engine/frame.h>
#include <engine/input.h>

#include "actors.h"
#include "assets/gather.h"
#include "assets/home.h"
#include "assets/jump.h"
#include "assets/stomp.h"
#include "assets/stroll.h"
#include "assets/tumble.h"
#include "bar.h"
#include "camera.h"
#include "forest.h"
#include "hero.h"
#include "scenes/play.h"

#define TUMBLE_FRAMES 20

static void sound(uint8_t events) {
    if (events & EVENT_JUMP)
        EFFECT_PLAY(jump);
    if (events & EVENT_GATHER)
        EFFECT_PLAY(gather);
    if (events & EVENT_STOMP)
        EFFECT_PLAY(stomp);
    if (events & EVENT_TUMBLE)
        EFFECT_PLAY(tumble);
}

static void show_hero(void) {
    camera_jump(hero.x, hero.y);
    actors_draw(false);
    bar_update();
    fade_in();
}

static void recover(void) {
    frame_wait(TUMBLE_FRAMES);
    fade_out();
    forest_recover();
    show_hero();
}

static void play(void) {
    uint8_t events;
    do {
        events = forest_update();
        camera_follow(hero.x, hero.y);
        actors_draw(false);
        bar_update();
        sound(events);
        frame_next();
        if (events & EVENT_TUMBLE)
            recover();
    } while (!(events & EVENT_HOME));
}

static void celebrate(void) {
    SONG_PLAY(home);
    bar_say("HOME! PRESS START");
    while (!(input_pressed & J_START)) {
        actors_draw(true);
        frame_next();
    }
}

void main(void) {
    frame_init();
    audio_init();
    scene_load(&play_scene);
    palette_set_dmg(PALETTE_DMG_NORMAL, squirrel_DMG_PALETTE, beetle_DMG_PALETTE);
    bar_init();
    for (;;) {
        forest_start();
        SONG_PLAY(stroll);
        show_hero();
        play();
        celebrate();
        fade_out();
    }
}
