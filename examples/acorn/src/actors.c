#include "actors.h"

#include <engine/frame.h>
#include <engine/input.h>

#include "camera.h"
#include "forest.h"
#include "hero.h"
#include "scenes/play.h"

_Static_assert(ACORNS <= play_acorn_OAM_COUNT, "raise acorn in game.toml's [scenes.play]");
_Static_assert(BEETLES <= play_beetle_OAM_COUNT, "raise beetle in game.toml's [scenes.play]");

// How far a picture reaches from its pivot, sideways and upwards.
#define REACH_X 8
#define REACH_Y 16

// An Aseprite tag, and how far it has played.
typedef struct {
    const uint8_t *frames;
    uint8_t step, ticks_left;
} Animation;

#define ANIMATE(animation, tag) animate(animation, tag##_frames, tag##_ticks, tag##_LENGTH)

static Animation hero_animation, beetle_animation;
static Sprite acorn_sprite = play_acorn_SPRITE(0);

// Plays a tick of a tag, from its start if another was playing, and returns the frame to show.
static uint8_t animate(Animation *animation, const uint8_t *frames, const uint8_t *ticks,
                       uint8_t length) {
    if (animation->frames != frames) {
        animation->frames = frames;
        animation->step = 0;
    } else if (--animation->ticks_left) {
        return frames[animation->step];
    } else if (++animation->step == length) {
        animation->step = 0;
    }
    animation->ticks_left = ticks[animation->step];
    return frames[animation->step];
}

// Moves a sprite to a place in the map. Out of view it is hidden, and the result is false.
static bool place(Sprite *sprite, int16_t x, int16_t y) {
    x -= camera_x;
    y -= camera_y;
    if ((uint16_t)(x + REACH_X) >= VIEW_WIDTH + 2 * REACH_X ||
        (uint16_t)y >= VIEW_HEIGHT + REACH_Y) {
        sprite_hide(sprite);
        return false;
    }
    sprite->x = x;
    sprite->y = y;
    return true;
}

static void draw_facing(const Sprite *sprite, const metasprite_t *frame, bool left) {
    if (left)
        sprite_draw_flipx(sprite, frame);
    else
        sprite_draw(sprite, frame);
}

static uint8_t hero_frame(bool cheering) {
    if (cheering)
        return ANIMATE(&hero_animation, squirrel_cheer);
    if (hero.air_frames)
        return ANIMATE(&hero_animation, squirrel_jump);
    // Against a wall her speed keeps dropping to 0, which alone would flicker between two tags.
    if (hero.x_speed || input_held & (J_LEFT | J_RIGHT))
        return ANIMATE(&hero_animation, squirrel_run);
    return ANIMATE(&hero_animation, squirrel_idle);
}

static void draw_hero(bool cheering) {
    static Sprite sprite = play_squirrel_SPRITE(0);
    if (place(&sprite, hero.x, hero.y))
        draw_facing(&sprite, squirrel_metasprites[hero_frame(cheering)], hero.faces_left);
}

static void draw_beetles(void) {
    static Sprite sprite = play_beetle_SPRITE(0);
    uint8_t walking = ANIMATE(&beetle_animation, beetle_walk);
    sprite.slot = play_beetle_OAM;
    for (const Beetle *beetle = beetles; beetle != beetles + BEETLES; beetle++) {
        uint8_t frame = beetle->flat_frames ? beetle_flat_frames[0] : walking;
        if (place(&sprite, beetle->x, beetle->y))
            draw_facing(&sprite, beetle_metasprites[frame], beetle->faces_left);
        sprite.slot += play_beetle_OAM_STRIDE;
    }
}

static void draw_acorn(const MapObject *acorn) {
    static const uint8_t bob[] = {0, 1, 2, 1};
    if (place(&acorn_sprite, acorn->x, acorn->y - bob[frame_count >> 4 & 3])) {
        sprite_draw(&acorn_sprite, acorn_metasprites[0]);
        acorn_sprite.slot += play_acorn_OAM_STRIDE;
    }
}

// Those in view take the first of the acorns' slots.
static void draw_acorns(void) {
    uint8_t first_column = (uint16_t)camera_x / 8 - 1;
    acorn_sprite.slot = play_acorn_OAM;
    for (uint8_t i = 0; i < ACORNS; i++) {
        if ((uint8_t)(acorn_columns[i] - first_column) < VIEW_WIDTH / 8 + 3 && !acorn_gathered[i])
            draw_acorn(&level_acorns_objects[i]);
    }
    hide_sprites_range(acorn_sprite.slot, play_acorn_OAM + ACORNS * play_acorn_OAM_STRIDE);
}

void actors_draw(bool cheering) {
    draw_hero(cheering);
    draw_beetles();
    draw_acorns();
}
