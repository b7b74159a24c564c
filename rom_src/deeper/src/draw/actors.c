#include "draw/actors.h"

#include <engine/frame.h>
#include <engine/sprite.h>

#include "draw/floor.h"
#include "draw/jump_arc.h"
#include "rules/gaits.h"
#include "rules/ghosts.h"
#include "rules/player.h"
#include "scenes/play.h"

// Of a scanline's ten objects the player may take two and the shadow two, which leaves three
// ghosts. Each frame the next three get the first slots, so all eight have had them within three
// frames.
#define GHOSTS_A_SCANLINE 3

#define GHOST_HALF_WIDTH (ghost_art_WIDTH / 2)

static const uint8_t jump_arc[] = JUMP_ARC;

static Sprite player_sprite = play_player_art_SPRITE(0);
static Sprite shadow_sprite = play_marks_art_SPRITE(0);
static Sprite ghost_sprite = play_ghost_art_SPRITE(0);

static uint8_t ghost_turn;

static uint8_t player_pose(void) {
    if (!player.frame)
        return POSE_STAND;
    // The legs take turns from cell to cell, and a jump holds its stride.
    if (player.gait != &gait_jump && (player.near_x != player.x || player.near_y != player.y))
        return player.frame & 4 ? POSE_STAND : POSE_OTHER_STRIDE;
    return POSE_STRIDE;
}

void actors_draw_player(void) {
    player_sprite.x = shadow_sprite.x = CAMERA_X;
    player_sprite.y = shadow_sprite.y = CAMERA_Y;
    if (player.frame && player.gait == &gait_jump) {
        player_sprite.y -= jump_arc[player.frame];
        sprite_draw(&shadow_sprite, marks_art_metasprites[MARK_SHADOW]);
    } else {
        sprite_hide(&shadow_sprite);
    }
    uint8_t frame = (uint8_t)(player.direction * POSES) + player_pose();
    sprite_draw(&player_sprite, player_art_metasprites[frame]);
}

static bool draw_ghost(const Ghost *ghost) {
    uint8_t x = ghost->walker.px - frame_scroll_x;
    if ((uint8_t)(x + GHOST_HALF_WIDTH - 1) >= SCREENWIDTH + 2 * GHOST_HALF_WIDTH - 1)
        return false;
    ghost_sprite.x = x;
    ghost_sprite.y = ghost->walker.py - frame_scroll_y;
    uint8_t frame = GHOST_LUNGE;
    if (!ghost->walker.frame)
        frame = frame_count & 16 ? GHOST_SWAY : GHOST_HOVER;
    sprite_draw(&ghost_sprite, ghost_art_metasprites[frame]);
    return true;
}

void actors_draw_ghosts(void) {
    ghost_turn = (uint8_t)(ghost_turn + GHOSTS_A_SCANLINE) % MAX_GHOSTS;
    const Ghost *ghost = &ghosts[ghost_turn];
    uint8_t slot = play_ghost_art_OAM;
    for (uint8_t left = MAX_GHOSTS; left; --left) {
        if (ghost->awake) {
            ghost_sprite.slot = slot;
            if (draw_ghost(ghost))
                slot += play_ghost_art_OAM_STRIDE;
        }
        if (++ghost == &ghosts[MAX_GHOSTS])
            ghost = ghosts;
    }
    hide_sprites_range(slot, play_OAM_USED);
}
