#include "view/actors.h"

#include <engine/frame.h>
#include <gb/gb.h> // GBDK's <stddef.h> must follow it, or NULL is defined twice.
#include <stddef.h>

#include "rules/ghost.h"
#include "rules/mode.h"
#include "rules/play.h"
#include "rules/player.h"
#include "view/cast.h"
#include "view/scenery.h"

#define FLASH_BIT 8
#define BOB_BIT 16
#define LAST_POINTS_X ((uint8_t)(BOARD_WIDTH_PX - CELL_PX))
// Half an actor is 6 px wide. It changes sides when half of that has gone past the edge.
#define WRAP_MARGIN_PX 3

#define PLACE(actor) (cast_sprite.x = (actor).x, cast_sprite.y = (actor).y + SCENERY_TOP_PX)

// In a tunnel's mouth each half of the actor shows at the edge where more of it is, and passes
// behind the panel.
static void wrap_object(uint8_t *oam_x) {
    uint8_t x = *oam_x;
    if (x < WRAP_MARGIN_PX)
        x += BOARD_WIDTH_PX;
    else if (x > (uint8_t)(BOARD_WIDTH_PX + DEVICE_SPRITE_PX_OFFSET_X - WRAP_MARGIN_PX))
        x -= BOARD_WIDTH_PX;
    *oam_x = x;
    if (x > BOARD_WIDTH_PX)
        oam_x[offsetof(OAM_item_t, prop) - offsetof(OAM_item_t, x)] |= S_PRIORITY;
}

#define IS_AT_EDGE(x)                                                                              \
    ((uint8_t)((x) - WRAP_MARGIN_PX) > (uint8_t)(BOARD_WIDTH_PX - CELL_PX - WRAP_MARGIN_PX))

static void finish(void) {
    if (!IS_AT_EDGE(cast_sprite.x))
        return;
    uint8_t *oam_x = (uint8_t *)&shadow_OAM[0].x + (uint8_t)(cast_sprite.slot << 2);
    wrap_object(oam_x);
    wrap_object(oam_x + sizeof(OAM_item_t));
}

void actors_draw_player(void) {
    CAST_SELECT(CAST_PLAYER);
    if (freeze_frames) {
        sprite_hide(&cast_sprite);
        return;
    }
    PLACE(player);
    cast_draw_player(player.direction);
    finish();
}

void actors_draw_death(uint8_t frame) {
    CAST_SELECT(CAST_PLAYER);
    PLACE(player);
    cast_draw_death(frame);
    finish();
}

// The points must be read whole, so they keep clear of the edges.
static void draw_points(void) {
    if (cast_sprite.x < CELL_PX)
        cast_sprite.x = CELL_PX;
    else if (cast_sprite.x > LAST_POINTS_X)
        cast_sprite.x = LAST_POINTS_X;
    cast_draw_points(ghost_chain);
}

static uint8_t state, direction;
static bool frightened;

static void draw_ghost(uint8_t name) {
    if (state == GHOST_WAITING) {
        direction = J_DOWN;
        if ((uint8_t)(frame_count ^ (name & 1 ? BOB_BIT : 0)) & BOB_BIT) {
            direction = J_UP;
            cast_sprite.y--;
        }
    }
    if (frightened)
        cast_draw_frightened(((uint8_t)fright_frames & FLASH_BIT) && mode_fright_is_ending());
    else if (state != GHOST_EYES)
        cast_draw_ghost(name, direction);
    else if (freeze_frames && eaten_ghost == &ghosts[name])
        draw_points();
    else
        cast_draw_eyes(direction);
    finish();
}

static uint8_t shown_x[GHOST_COUNT], shown_y[GHOST_COUNT];
static uint8_t redraw; // A bit for each ghost.

#define OBJECT(name, half) shadow_OAM[play_muncher_OAM + CAST_GHOST(name) * CAST_OBJECTS + (half)]

#define DEFINE_SHOW(name)                                                                          \
    static void show_##name(void) {                                                                \
        if ((redraw & 1 << name) || IS_AT_EDGE(ghosts[name].x) || IS_AT_EDGE(shown_x[name])) {     \
            CAST_SELECT(CAST_GHOST(name));                                                         \
            PLACE(ghosts[name]);                                                                   \
            state = ghosts[name].state;                                                            \
            direction = ghosts[name].direction;                                                    \
            frightened = ghosts[name].frightened;                                                  \
            draw_ghost(name);                                                                      \
        } else {                                                                                   \
            uint8_t shift = ghosts[name].x - shown_x[name];                                        \
            OBJECT(name, 0).x += shift;                                                            \
            OBJECT(name, 1).x += shift;                                                            \
            shift = ghosts[name].y - shown_y[name];                                                \
            OBJECT(name, 0).y += shift;                                                            \
            OBJECT(name, 1).y += shift;                                                            \
        }                                                                                          \
        shown_x[name] = ghosts[name].x;                                                            \
        shown_y[name] = ghosts[name].y;                                                            \
    }

FOR_EACH_GHOST(DEFINE_SHOW)

#define SHOW(name) show_##name();

void actors_draw_ghosts(void) {
    redraw = UINT8_MAX;
    FOR_EACH_GHOST(SHOW)
}

void actors_follow_ghosts(void) {
    static const uint8_t turns[GHOST_COUNT] = {1, 2, 4, 8};
    redraw = turns[frame_count & (GHOST_COUNT - 1)];
    if (play_events & (EVENT_PELLET | EVENT_GHOST_EATEN | EVENT_TIME_UP))
        redraw = UINT8_MAX;
    FOR_EACH_GHOST(SHOW)
}

void actors_hide_ghosts(void) {
    for (uint8_t name = BLINKY; name != GHOST_COUNT; name++) {
        CAST_SELECT(CAST_GHOST(name));
        sprite_hide(&cast_sprite);
    }
}
