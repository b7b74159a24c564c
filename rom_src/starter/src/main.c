// A ladybird gathers every berry in a hedge maze, in as few steps as she can.
#include <engine/audio.h>
#include <engine/frame.h>
#include <engine/input.h>
#include <engine/palette.h>
#include <engine/save.h>
#include <engine/screen.h>
#include <engine/sprite.h>
#include <engine/text.h>
#include <string.h>

#include "assets/berry.h"
#include "assets/fanfare.h"
#include "assets/mazes.h"
#include "scenes/play.h"

#define CELL_PIXELS 8
#define MAZE_TOP_ROW 2
#define MESSAGE_ROW 17
#define MOST_STEPS 999
#define SAVE_VERSION 1
#define TURN_BACK 2 // In quarter turns.

// In the order of the rows of ladybird.png.
enum {
    UP,
    RIGHT,
    DOWN,
    LEFT,
    DIRECTIONS
};
static const uint8_t button_for[DIRECTIONS] = {J_UP, J_RIGHT, J_DOWN, J_LEFT};
static const int8_t column_step[DIRECTIONS] = {0, 1, 0, -1};
static const int8_t row_step[DIRECTIONS] = {-1, 0, 1, 0};

static const mazes_maze_t *const maze = &mazes[0];

// Tests read and write these by name: see tests/test_game.py.
struct {
    uint8_t column, row, facing;
    uint8_t pixels_to_go; // Until she stands on that cell.
} player;
uint8_t cells[mazes_ROWS][mazes_COLUMNS];
uint8_t berries_left;
uint16_t steps;
uint16_t best_steps = MOST_STEPS;

// Rules

static void start_round(void) {
    memcpy(cells, maze->cells, sizeof cells);
    berries_left = maze->berry_count;
    steps = 0;
    player.column = maze->start.column;
    player.row = maze->start.row;
    player.facing = UP;
}

static void begin_step(void) {
    uint8_t open = input_held & maze->exits[player.row * mazes_COLUMNS + player.column];
    // Going straight on is tried last, so that holding two directions takes the next turning.
    // She turns back only when no other way is asked for.
    for (uint8_t turn = 1; turn <= DIRECTIONS; turn++) {
        uint8_t direction = (uint8_t)(player.facing + turn) % DIRECTIONS;
        uint8_t button = button_for[direction];
        if (open & button && (turn != TURN_BACK || open == button)) {
            player.facing = direction;
            player.column += column_step[direction];
            player.row += row_step[direction];
            player.pixels_to_go = CELL_PIXELS;
            steps += steps < MOST_STEPS;
            return;
        }
    }
}

// Returns whether she has just reached a berry.
static bool move_player(void) {
    if (!player.pixels_to_go)
        begin_step();
    if (!player.pixels_to_go || --player.pixels_to_go)
        return false;
    uint8_t *cell = &cells[player.row][player.column];
    if (*cell != mazes_CELL_BERRY)
        return false;
    *cell = mazes_CELL_PATH;
    berries_left--;
    return true;
}

// Drawing

static Sprite sprite = play_ladybird_SPRITE(0);

static void draw_player(void) {
    uint8_t behind = player.pixels_to_go;
    sprite.x = player.column * CELL_PIXELS + CELL_PIXELS / 2 - column_step[player.facing] * behind;
    sprite.y = (player.row + MAZE_TOP_ROW) * CELL_PIXELS + CELL_PIXELS / 2 -
               row_step[player.facing] * behind;
    sprite_draw(&sprite, ladybird_metasprites[player.facing * 2 + (behind >= CELL_PIXELS / 2)]);
    text_number(BKG_AT(7, 1), 3 + TEXT_ZEROS, steps);
}

static void draw_garden(void) {
    screen_fill(BKG_AT(0, 0), DEVICE_SCREEN_WIDTH, DEVICE_SCREEN_HEIGHT, font_TILE_ORIGIN,
                font_PALETTE_ORIGIN);
    screen_draw(BKG_AT(0, MAZE_TOP_ROW), maze->width, maze->height, maze->map, maze->map_attributes,
                BANK(mazes));
    text_print(BKG_AT(1, 0), "GATHER THE BERRIES\nSTEPS     BEST ---");
    if (best_steps < MOST_STEPS)
        text_number(BKG_AT(16, 1), 3 + TEXT_ZEROS, best_steps);
    draw_player();
}

// The game

static void play_round(void) {
    while (berries_left) {
        if (move_player()) {
            vram_put(BKG_AT(player.column, player.row + MAZE_TOP_ROW), mazes_TILE_PATH);
            EFFECT_PLAY(berry);
        }
        draw_player();
        frame_next();
    }
}

static void celebrate(void) {
    bool record = steps < best_steps;
    if (record) {
        best_steps = steps;
        save_store(&best_steps, sizeof best_steps, SAVE_VERSION);
    }
    SONG_PLAY(fanfare);
    text_print(BKG_AT(1, 0), record ? "  A NEW RECORD!   " : "    WELL DONE!    ");
    text_print(BKG_AT(4, MESSAGE_ROW), "PRESS START");
    while (!(input_pressed & J_START))
        frame_next();
}

void main(void) {
    frame_init();
    audio_init();
    save_load(&best_steps, sizeof best_steps);
    scene_load(&play_scene);
    palette_set_dmg(PALETTE_DMG_NORMAL, ladybird_DMG_PALETTE, PALETTE_DMG_NORMAL);
    for (;;) {
        frame_next(); // Copying the maze takes a good part of a frame, so it gets a fresh one.
        start_round();
        draw_garden();
        fade_in();
        play_round();
        celebrate();
        fade_out();
    }
}
