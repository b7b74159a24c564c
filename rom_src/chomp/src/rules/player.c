#include "rules/player.h"

#include "rules/mode.h"

Actor player;
uint8_t player_wanted;
uint8_t player_stall;

static bool stopped;

void player_reset(void) {
    actor_place(&player, &maze.start);
    player_wanted = player.direction;
    player_stall = 0;
    stopped = false;
}

void player_steer(uint8_t pressed, uint8_t held) {
    // A thumb that rolls off a diagonal leaves a button down that was never pressed anew. It
    // counts, but must not cancel a turn that is still to come.
    if (!pressed && !(held & player_wanted) && (stopped || player_wanted == player.direction))
        pressed = held;
    // Of a diagonal, the part that is a turn is the news.
    if (pressed & ~player.direction)
        pressed &= ~player.direction;
    if (pressed)
        player_wanted = pressed & -pressed;
}

static void turn(void) {
    if (ACTOR_AT_CENTRE(player)) {
        uint8_t exits = board_exits[ACTOR_CELL(player)];
        if (exits & player_wanted)
            player.direction = player_wanted;
        stopped = !(exits & player.direction);
        return;
    }
    stopped = false;
    if (player_wanted == direction_opposite[player.direction])
        player.direction = player_wanted;
}

void player_move(void) {
    turn();
    if (player_stall) {
        player_stall--;
        return;
    }
    uint8_t speed = fright_frames ? level_rules.player_fright : level_rules.player;
    if (!stopped && ACTOR_IS_DUE(player, speed))
        ACTOR_STEP(player);
}
