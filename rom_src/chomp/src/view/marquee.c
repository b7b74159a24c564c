#include "view/marquee.h"

#include <engine/frame.h>
#include <engine/screen.h>

#include "assets/marquee.h"
#include "rules/ghost.h"
#include "view/cast.h"

_Static_assert(marquee_COLUMNS == 20 && marquee_ROWS == 13, "title.png must be 160x104 pixels");

#define LANE_ROW 11
#define LANE (marquee_map + LANE_ROW * marquee_COLUMNS)
#define PELLET_X 140
#define START_X (-16)
#define END_X (-60)
#define GHOST_LEAD_PX 28
#define GHOST_SPACING_PX 17
#define OFF_SCREEN_PX 8

static int16_t player_x, ghosts_x;
static uint8_t direction;

static void restart(void) {
    vram_link(BKG_AT(0, LANE_ROW), marquee_COLUMNS, LANE);
    player_x = START_X;
    ghosts_x = START_X - GHOST_LEAD_PX;
    direction = J_RIGHT;
}

void marquee_draw(void) {
    SCREEN_DRAW(BKG_AT(0, 0), marquee);
    restart();
}

static void move(void) {
    if (direction == J_LEFT) {
        player_x--;
        ghosts_x -= (frame_count & 15) != 0; // Frightened, they lose a pixel in 16.
        if (player_x == END_X)
            restart();
        return;
    }
    player_x++;
    ghosts_x++;
    // The lane's last cell is bare.
    if (player_x >= 0)
        vram_put(BKG_AT((uint8_t)player_x >> 3, LANE_ROW), LANE[marquee_COLUMNS - 1]);
    if (player_x == PELLET_X)
        direction = J_LEFT;
}

// False if it is off the screen.
static bool place(uint8_t actor, int16_t x) {
    CAST_SELECT(actor);
    cast_sprite.x = x;
    cast_sprite.y = LANE_ROW * CELL_PX + CELL_CENTRE_PX;
    if (x > -OFF_SCREEN_PX)
        return true;
    sprite_hide(&cast_sprite);
    return false;
}

void marquee_animate(void) {
    move();
    if (place(CAST_PLAYER, player_x))
        cast_draw_player(direction);
    int16_t x = ghosts_x;
    for (uint8_t name = BLINKY; name != GHOST_COUNT; name++, x -= GHOST_SPACING_PX) {
        if (!place(CAST_GHOST(name), x))
            continue;
        if (direction == J_LEFT)
            cast_draw_frightened(false);
        else
            cast_draw_ghost(name, direction);
    }
}
