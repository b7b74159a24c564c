// Shows the player at a crossroads, with each way named after its button.
#include <engine/frame.h>
#include <engine/text.h>

#include "draw/actors.h"
#include "draw/floor.h"
#include "game.h"
#include "rules/light.h"
#include "rules/player.h"
#include "scenes/play.h"
#include "screens/page.h"
#include "screens/screens.h"

// With the camera on this cell, the screen's top left is the background's column 0 and row TOP.
#define CROSSING_X 8
#define CROSSING_Y 3
#define TOP 2
#define ARM 2
_Static_assert(CROSSING_X + ARM < MAX_MAZE_SIDE, "the crossroads must lie within the maze");

static void build_crossroads(void) {
    maze_clear(MAX_MAZE_SIDE);
    for (uint8_t i = 0; i <= 2 * ARM; ++i) {
        maze[CROSSING_Y][CROSSING_X - ARM + i] = CELL_FLOOR;
        maze[CROSSING_Y - ARM + i][CROSSING_X] = CELL_FLOOR;
    }
    maze[CROSSING_Y][CROSSING_X + ARM] = CELL_HATCH;
    player_reset(1);
    walker_place(&player, CROSSING_X, CROSSING_Y);
    light_reset(ARM);
    light_move(CROSSING_X, CROSSING_Y);
}

static void print_at(uint8_t *at, const char *text) {
    text_print(at, text);
    frame_yield();
}

uint8_t help_run(void) {
    page_open(&play_scene);
    build_crossroads();
    floor_redraw();
    page_centre(TOP + 1, "FIND THE HATCH");
    page_centre(TOP + 3, "LIGHT WAKES THEM");
    print_at(BKG_AT(1, TOP + 5), "LEFT↖");
    print_at(BKG_AT(14, TOP + 5), "↗UP");
    print_at(BKG_AT(1, TOP + 13), "DOWN↙");
    print_at(BKG_AT(13, TOP + 13), "↘RIGHT");
    print_at(BKG_AT(1, TOP + 15), "B+ RUN   START MAP");
    print_at(BKG_AT(1, TOP + 17), "A+ JUMP OVER A GAP");
    for (;;) {
        actors_draw_player();
        uint8_t presses = page_frame();
        if (presses & (J_START | J_SELECT | J_A | J_B))
            return SCENE_TITLE;
        for (uint8_t direction = 0; direction != DIRECTIONS; ++direction) {
            if (presses & direction_buttons[direction])
                player_direction = direction;
        }
    }
}
