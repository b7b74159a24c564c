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
_Static_assert(ghost_art_WIDTH == 16 && play_ghost_art_OAM_STRIDE == 2, "a ghost must be 16x16");
_Static_assert(ghost_art_FRAME_COUNT > GHOST_LUNGE, "ghost.png needs 3 frames");
_Static_assert(marks_art_FRAME_COUNT > MARK_HATCH, "marks.png needs 3 frames");

#define OAM_BYTE(slot) ((uint8_t)((slot) * sizeof(OAM_item_t)))
#define GHOST_OAM_BYTES OAM_BYTE(play_ghost_art_OAM_STRIDE)

static const uint8_t jump_arc[] = JUMP_ARC;

static Sprite player_sprite = play_player_art_SPRITE(0);
static Sprite shadow_sprite = play_marks_art_SPRITE(0);

static uint8_t shown_player_frame;
static uint8_t first_ghost_byte; // Counted from the ghosts' first slot.

// What draw_ghost_objects() needs besides the ghosts. ghost_objects.s repeats the offsets.
typedef struct {
    uint8_t left, top; // Added to a ghost's px and py, these give its pivot in OAM's coordinates.
    uint8_t tile, props;
    const metasprite_t *resting, *lunging;
    uint8_t first_byte, end_byte; // Of the ghosts' slots in OAM, which they take in a ring.
} GhostView;

GhostView ghost_view = {.tile = ghost_art_TILE_ORIGIN,
                        .props = ghost_art_PALETTE_ORIGIN,
                        .first_byte = OAM_BYTE(play_ghost_art_OAM),
                        .end_byte = OAM_BYTE(GHOST_SLOTS_END)};

// Draws those of the first `count` ghosts that are awake and on screen, from `oam_byte` on.
void draw_ghost_objects(uint8_t count, uint8_t oam_byte);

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

void actors_draw_ghosts(void) {
    hide_sprites_range(play_ghost_art_OAM, GHOST_SLOTS_END);
    if (!ghosts_stirring || !ghost_count)
        return;
    ghost_view.left = DEVICE_SPRITE_PX_OFFSET_X - frame_scroll_x;
    ghost_view.top = DEVICE_SPRITE_PX_OFFSET_Y - frame_scroll_y;
    ghost_view.resting = ghost_art_metasprites[GHOST_RESTING_FRAME];
    ghost_view.lunging = ghost_art_metasprites[GHOST_LUNGE];
    first_ghost_byte += GHOSTS_A_SCANLINE * GHOST_OAM_BYTES;
    first_ghost_byte %= (uint8_t)(MAX_GHOSTS * GHOST_OAM_BYTES);
    draw_ghost_objects(ghost_count, OAM_BYTE(play_ghost_art_OAM) + first_ghost_byte);
}
