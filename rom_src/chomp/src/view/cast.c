#include "view/cast.h"

#include <engine/frame.h>

#include "rules/ghost.h"

#define DIRECTIONS 4
#define SKIRT_FRAMES 2
#define MOUTH_FRAMES 3
#define SKIRT_BIT 8
#define SKIRT_FRAME ((uint8_t)(frame_count & SKIRT_BIT ? 1 : 0))

_Static_assert(muncher_FRAME_COUNT == DIRECTIONS * MOUTH_FRAMES, "player.png needs 12 frames");
_Static_assert(blinky_FRAME_COUNT == DIRECTIONS * SKIRT_FRAMES, "blinky.png needs 8 frames");
_Static_assert(pinky_FRAME_COUNT == DIRECTIONS * SKIRT_FRAMES, "pinky.png needs 8 frames");
_Static_assert(inky_FRAME_COUNT == DIRECTIONS * SKIRT_FRAMES, "inky.png needs 8 frames");
_Static_assert(clyde_FRAME_COUNT == DIRECTIONS * SKIRT_FRAMES, "clyde.png needs 8 frames");
_Static_assert(fright_FRAME_COUNT == 2 * SKIRT_FRAMES, "fright.png needs 4 frames");
_Static_assert(eyes_FRAME_COUNT == DIRECTIONS + GHOST_COUNT, "eyes.png needs 8 frames");
_Static_assert(death_FRAME_COUNT == CAST_DEATH_FRAMES, "death.png needs 8 frames");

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
