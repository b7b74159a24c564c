// The climb down to the next level, which `level` already names.
#include <engine/audio.h>
#include <engine/frame.h>
#include <engine/screen.h>
#include <engine/sprite.h>
#include <engine/text.h>

#include "assets/descent_music.h"
#include "draw/actors.h"
#include "game.h"
#include "rules/walker.h"
#include "scenes/descent.h"
#include "screens/page.h"
#include "screens/screens.h"

#define CAPTION_ROWS 5

// Copies of the picture fill the background from top to bottom.
_Static_assert(DEVICE_SCREEN_BUFFER_HEIGHT % shaft_art_ROWS == 0,
               "shaft.png must be 8, 16, 32, 64, 128 or 256 pixels high");
_Static_assert(shaft_art_COLUMNS <= DEVICE_SCREEN_WIDTH, "shaft.png may be 160 pixels wide");

static Sprite climber = descent_player_art_SPRITE(0);

static void draw_caption(void) {
    screen_fill(WIN_AT(0, 0), DEVICE_SCREEN_WIDTH, CAPTION_ROWS, letters_TILE_ORIGIN,
                letters_PALETTE_ORIGIN);
    text_print(WIN_AT(4, 1), "GOING DEEPER");
    frame_yield();
    text_print(WIN_AT(6, 3), "LEVEL");
    text_number(WIN_AT(11, 3), 2, level);
    move_win(DEVICE_WINDOW_PX_OFFSET_X, SCREENHEIGHT - CAPTION_ROWS * 8);
    SHOW_WIN;
}

uint8_t descent_run(void) {
    page_open(&descent_scene);
    for (uint8_t row = 0; row != DEVICE_SCREEN_BUFFER_HEIGHT; row += shaft_art_ROWS)
        SCREEN_DRAW(BKG_AT((DEVICE_SCREEN_WIDTH - shaft_art_COLUMNS) / 2, row), shaft_art);
    draw_caption();
    SONG_PLAY(descent_music);
    climber.x = SCREENWIDTH / 2;
    climber.y = SCREENHEIGHT / 2 - 8;
    do {
        uint8_t frame = frame_count & 16 ? MINUS_X * POSES : MINUS_Y * POSES;
        sprite_draw(&climber, player_art_metasprites[frame + POSE_STRIDE]);
        frame_scroll_y += frame_count & 1;
    } while (!(page_frame() & (J_START | J_A)) && song_playing());
    return SCENE_LOADING;
}
