#include "view/actors.h"

#include <engine/frame.h>

#include "rules/ghost.h"
#include "rules/mode.h"
#include "rules/play.h"
#include "rules/player.h"
#include "view/cast.h"
#include "view/scenery.h"

#define FLASH_BIT 8
// Half an actor is 6 px wide. It changes sides when half of that has gone past the edge.
#define WRAP_MARGIN_PX 3

static const Actor *actor;

static void place(void) {
    cast_sprite.x = actor->x;
    cast_sprite.y = actor->y + SCENERY_TOP_PX;
}

// In a tunnel's mouth each half of the actor shows at the edge where more of it is, and passes
// behind the panel.
static void wrap_halves(void) {
    uint8_t x = cast_sprite.x;
    OAM_item_t *object = (OAM_item_t *)&shadow_OAM[cast_sprite.slot];
    for (uint8_t left = CAST_OBJECTS; left; left--, object++) {
        if (x < WRAP_MARGIN_PX && object->x < DEVICE_SPRITE_PX_OFFSET_X)
            object->x += BOARD_WIDTH_PX;
        else if (x > BOARD_WIDTH_PX - WRAP_MARGIN_PX && object->x > BOARD_WIDTH_PX)
            object->x -= BOARD_WIDTH_PX;
        if (object->x > BOARD_WIDTH_PX)
            object->prop |= S_PRIORITY;
    }
}

static void finish(void) {
    if ((uint8_t)(cast_sprite.x - WRAP_MARGIN_PX) > BOARD_WIDTH_PX - CELL_PX - WRAP_MARGIN_PX)
        wrap_halves();
}

void actors_draw_player(void) {
    actor = &player;
    cast_select(CAST_PLAYER);
    if (freeze_frames) {
        sprite_hide(&cast_sprite);
        return;
    }
    place();
    cast_draw_player(player.direction);
    finish();
}

void actors_draw_death(uint8_t frame) {
    actor = &player;
    cast_select(CAST_PLAYER);
    place();
    cast_draw_death(frame);
    finish();
}

// The points must be read whole, so they keep clear of the edges.
static void draw_points(void) {
    if (cast_sprite.x < CELL_PX)
        cast_sprite.x = CELL_PX;
    else if (cast_sprite.x > BOARD_WIDTH_PX - CELL_PX)
        cast_sprite.x = BOARD_WIDTH_PX - CELL_PX;
    cast_draw_points(ghost_chain);
}

static void draw_ghost(uint8_t name) {
    uint8_t state = actor->state;
    uint8_t direction = actor->direction;
    if (state == GHOST_EYES) {
        if (freeze_frames && actor == eaten_ghost)
            draw_points();
        else
            cast_draw_eyes(direction);
        return;
    }
    if (state == GHOST_WAITING) {
        bool rising = (uint8_t)(frame_count + name * 16) & 16;
        direction = rising ? J_UP : J_DOWN;
        cast_sprite.y -= rising;
    }
    if (actor->frightened)
        cast_draw_frightened(((uint8_t)fright_frames & FLASH_BIT) && mode_fright_is_ending());
    else
        cast_draw_ghost(name, direction);
}

void actors_draw_ghosts(void) {
    actor = ghosts;
    for (uint8_t name = BLINKY; name != GHOST_COUNT; name++, actor++) {
        cast_select(CAST_GHOST(name));
        place();
        draw_ghost(name);
        finish();
    }
}

void actors_hide_ghosts(void) {
    for (uint8_t name = BLINKY; name != GHOST_COUNT; name++) {
        cast_select(CAST_GHOST(name));
        sprite_hide(&cast_sprite);
    }
}
