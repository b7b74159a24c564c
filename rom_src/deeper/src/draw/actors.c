#include "draw/actors.h"

#include <engine/frame.h>
#include <engine/sprite.h>

#include "draw/floor.h"
#include "draw/jump_arc.h"
#include "rules/ghosts.h"
#include "rules/player.h"
#include "scenes/play.h"

// Of a scanline's ten objects the player may take two and the shadow two, which leaves three
// ghosts. Each frame the next three get the first slots, so all eight do within three frames.
#define GHOSTS_A_SCANLINE 3

#define GHOST_SLOTS_END (play_ghost_art_OAM + MAX_GHOSTS * play_ghost_art_OAM_STRIDE)
_Static_assert(play_ghost_art_OAM_COUNT >= MAX_GHOSTS, "game.toml must reserve every ghost");

_Static_assert(player_art_FRAME_COUNT >= DIRECTIONS * POSES, "player.png needs 4 rows of 3 frames");
_Static_assert(ghost_art_FRAME_COUNT > GHOST_LUNGE, "ghost.png needs 3 frames");
_Static_assert(marks_art_FRAME_COUNT > MARK_HATCH, "marks.png needs 3 frames");

#define GHOST_HALF_WIDTH (ghost_art_WIDTH / 2)

static const uint8_t jump_arc[] = JUMP_ARC;

static Sprite player_sprite = play_player_art_SPRITE(0);
static Sprite shadow_sprite = play_marks_art_SPRITE(0);
static Sprite ghost_sprite = play_ghost_art_SPRITE(0);

static uint8_t shown_player_frame;
static const metasprite_t *hovering;
static uint8_t first_ghost_turn, ghost_turn;

static uint8_t player_frame(void) {
    uint8_t first = player_direction * POSES;
    uint8_t left = player.frames_left;
    if (!left)
        return first + POSE_STAND;
    if (player_jumping || left > player.half_way)
        return first + POSE_STRIDE;
    return first + POSE_OTHER_STRIDE;
}

void actors_draw_player(void) {
    player_sprite.x = shadow_sprite.x = CAMERA_X;
    player_sprite.y = shadow_sprite.y = CAMERA_Y;
    if (player_jumping && player.frames_left) {
        player_sprite.y -= jump_arc[player.frames_left];
        sprite_draw(&shadow_sprite, marks_art_metasprites[MARK_SHADOW]);
    } else {
        sprite_hide(&shadow_sprite);
    }
    shown_player_frame = player_frame();
    sprite_draw(&player_sprite, player_art_metasprites[shown_player_frame]);
}

void actors_update_player(void) {
    if (player_jumping || player_frame() != shown_player_frame)
        actors_draw_player();
}

static void draw_ghost(const Walker *ghost) {
    ghost_sprite.y = ghost->py - frame_scroll_y;
    uint8_t x = ghost_sprite.x = ghost->px - frame_scroll_x;
    if ((uint8_t)(x + GHOST_HALF_WIDTH - 1) >= (uint8_t)(SCREENWIDTH + 2 * GHOST_HALF_WIDTH - 1))
        return;
    uint8_t place = ghost_turn % MAX_GHOSTS;
    ghost_sprite.slot = play_ghost_art_OAM + (uint8_t)(place * play_ghost_art_OAM_STRIDE);
    sprite_draw(&ghost_sprite, ghost->frames_left ? ghost_art_metasprites[GHOST_LUNGE] : hovering);
}

void actors_draw_ghosts(void) {
    hide_sprites_range(play_ghost_art_OAM, GHOST_SLOTS_END);
    if (!ghosts_stirring)
        return;
    hovering = ghost_art_metasprites[GHOST_RESTING_FRAME];
    ghost_turn = first_ghost_turn += GHOSTS_A_SCANLINE;
    const Ghost *ghost = ghosts;
    for (uint8_t left = ghost_count; left; --left, ++ghost, ++ghost_turn) {
        if (ghost->awake)
            draw_ghost(&ghost->walker);
    }
}
