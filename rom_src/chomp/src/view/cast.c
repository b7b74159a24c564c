#include "view/cast.h"

#include <engine/frame.h>

#include "rules/ghost.h"

#define DIRECTIONS 4
#define SKIRT_FRAMES 2
#define MOUTH_FRAMES 3
#define SKIRT_FRAME ((uint8_t)(frame_count & 8 ? 1 : 0))

#define CHECK_FRAMES(sheet, count)                                                                 \
    _Static_assert(sheet##_FRAME_COUNT == (count), "the sprite " #sheet " needs " #count " frame"  \
                                                   "s")
CHECK_FRAMES(muncher, 12);
CHECK_FRAMES(blinky, 8);
CHECK_FRAMES(pinky, 8);
CHECK_FRAMES(inky, 8);
CHECK_FRAMES(clyde, 8);
CHECK_FRAMES(fright, 4);
CHECK_FRAMES(eyes, 8);
CHECK_FRAMES(death, 8);

#define DRAW(sheet, frame)                                                                         \
    (cast_sprite.tile = sheet##_TILE_ORIGIN, cast_sprite.props = sheet##_PALETTE_ORIGIN,           \
     sprite_draw(&cast_sprite, sheet##_metasprites[(uint8_t)(frame)]))

Sprite cast_sprite = play_muncher_SPRITE(0);

static const uint8_t sheet_rows[] = {[J_UP] = 0, [J_LEFT] = 1, [J_DOWN] = 2, [J_RIGHT] = 3};

void cast_draw_player(uint8_t direction) {
    static const uint8_t mouths[] = {0, 0, 1, 2, 2, 2, 1, 1};
    DRAW(muncher, sheet_rows[direction] * MOUTH_FRAMES + mouths[(uint8_t)(frame_count >> 1) & 7]);
}

void cast_draw_ghost(uint8_t name, uint8_t direction) {
    uint8_t frame = sheet_rows[direction] * SKIRT_FRAMES + SKIRT_FRAME;
    if (name == BLINKY)
        DRAW(blinky, frame);
    else if (name == PINKY)
        DRAW(pinky, frame);
    else if (name == INKY)
        DRAW(inky, frame);
    else
        DRAW(clyde, frame);
}

void cast_draw_frightened(uint8_t flashing) {
    DRAW(fright, (flashing ? SKIRT_FRAMES : 0) + SKIRT_FRAME);
}

void cast_draw_eyes(uint8_t direction) {
    DRAW(eyes, sheet_rows[direction]);
}

void cast_draw_points(uint8_t chain) {
    DRAW(eyes, DIRECTIONS - 1 + chain);
}

void cast_draw_death(uint8_t frame) {
    DRAW(death, frame);
}
