// Runs the engine's frame loop, and whichever job a test asks for.
#include <engine/audio.h>
#include <engine/frame.h>
#include <engine/input.h>
#include <engine/random.h>
#include <engine/save.h>
#include <engine/screen.h>
#include <engine/text.h>

#include "assets/packed_picture.h"
#include "scenes/bare.h"
#include "scenes/packed.h"
#include "scenes/plain.h"
#include "scenes/words.h"

enum Job {
    IDLE,
    PLAIN,
    PACKED,
    WORDS,
    BARE,
    FADE_OUT,
    FLOOD,
    STALL,
    LATE_FILL,
    LATE_UPLOAD,
    SHOW_TOGETHER
};
uint8_t job;

Sprite heroes[] = {plain_hero_SPRITE(0), plain_hero_SPRITE(1)};
uint8_t buffer[256];

// Tests call these, so they must be linked.
const void *const linked[] = {
    vram_put,        vram_link,   vram_write,  vram_fill,         vram_bank,   sprite_hide,
    text_print,      text_erase,  text_number, random_seed,       random_word, random_below,
    save_load,       save_store,  song_play,   song_stop,         song_pause,  song_playing,
    effect_stop_all, effect_play, screen_draw, sprite_draw_flipx,
};

static void change_scene(const Scene *next) {
    fade_out();
    scene_load(next);
    screen_fill(BKG_AT(0, 0), 32, 32, TEXT_TILE(' '), 0);
    if (next == &plain_scene)
        SCREEN_DRAW(BKG_AT(0, 0), picture);
    if (next == &packed_scene)
        SCREEN_DRAW(BKG_AT(0, 0), packed_picture);
    fade_in();
}

// Queues more than the queue holds, in all three kinds of entry.
static void flood(void) {
    for (uint8_t row = 0; row != 32; row++) {
        uint8_t *at = BKG_AT(0, row);
        vram_link(at, 15, buffer + row);
        vram_write(at + 15, 14, buffer + row + 15);
        for (uint8_t x = 29; x != 32; x++)
            vram_put(at + x, buffer[row + x]);
    }
}

static void stall(void) {
    uint8_t start = (uint8_t)sys_time;
    while ((uint8_t)((uint8_t)sys_time - start) != 30)
        ;
}

static void fill_late(uint8_t line) {
    for (uint8_t row = 0; row != 8; row++)
        vram_link(BKG_AT(0, row), 32, buffer);
    while (LY_REG != line)
        ;
    screen_fill(BKG_AT(0, 0), 32, 1, 2, 0);
}

static void use_up_vblank(void) {
    while (LY_REG != 10)
        ;
}

static void upload_late(void) {
    palette_set(0, 16, (const palette_color_t *)buffer);
    CRITICAL { add_VBL(use_up_vblank); }
}

static void show_together(void) {
    frame_scroll_x = 3;
    frame_scroll_y = 5;
    vram_put(BKG_AT(1, 1), 99);
    heroes[0].x = heroes[0].y = 40;
    sprite_draw(&heroes[0], hero_metasprites[0]);
}

static void run_job(void) {
    static const Scene *const scenes[] = {&plain_scene, &packed_scene, &words_scene, &bare_scene};
    if (job <= BARE)
        change_scene(scenes[job - PLAIN]);
    else if (job == FADE_OUT)
        fade_out();
    else if (job == FLOOD)
        flood();
    else if (job == STALL)
        stall();
    else if (job == LATE_FILL)
        fill_late(buffer[0]);
    else if (job == LATE_UPLOAD)
        upload_late();
    else
        show_together();
}

void main(void) {
    frame_init();
    audio_init();
    for (;;) {
        if (job)
            run_job();
        job = IDLE;
        frame_next();
    }
}
