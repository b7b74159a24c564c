#include "rules/player.h"

#include <engine/input.h>

#include "assets/tuning.h"
#include "rules/gaits.h"
#include "rules/level.h"
#include "rules/maze.h"

#define NO_DIRECTION DIRECTIONS

Walker player;
uint8_t player_x, player_y;
uint8_t stamina;
uint8_t player_direction;
bool player_jumping;

const uint8_t direction_buttons[DIRECTIONS] = {J_RIGHT, J_DOWN, J_LEFT, J_UP};

static uint8_t frames_per_point;
static uint8_t recovery_frames;

static uint8_t wanted;      // Of the directions that are down, the one pressed last.
static bool repeating;      // The player has stepped since `wanted` or A was pressed.
static bool refusal_heard;  // A jump has been refused since then.
static uint8_t rest_frames; // Left until a held direction repeats.

void player_reset(uint8_t stamina_frames) {
    player_x = player_y = MAZE_START;
    walker_place(&player, MAZE_START, MAZE_START);
    player_direction = PLUS_X;
    stamina = tuning_STAMINA_MAX;
    frames_per_point = stamina_frames;
    recovery_frames = 0;
    wanted = NO_DIRECTION;
}

static void recover_stamina(void) {
    if (stamina < tuning_STAMINA_MAX && ++recovery_frames == frames_per_point) {
        recovery_frames = 0;
        ++stamina;
    }
}

static uint8_t first_direction(uint8_t buttons) {
    uint8_t direction = 0;
    if (!(buttons & INPUT_DPAD))
        return NO_DIRECTION;
    while (!(buttons & direction_buttons[direction]))
        ++direction;
    return direction;
}

// Runs in every frame, so that a press made during a step counts as new when the step ends.
static void read_buttons(void) {
    if (input_pressed & INPUT_DPAD)
        wanted = first_direction(input_pressed);
    else if (wanted == NO_DIRECTION || !(input_held & direction_buttons[wanted]))
        wanted = first_direction(input_held);
    else if (!(input_pressed & J_A))
        return;
    repeating = false;
    refusal_heard = false;
    rest_frames = 0;
}

static void set_off(const Move *gait) {
    if (!repeating)
        rest_frames = tuning_FIRST_REPEAT_FRAMES;
    else
        rest_frames = gait == gait_run ? tuning_RUN_REPEAT_FRAMES : tuning_WALK_REPEAT_FRAMES;
    repeating = true;
    refusal_heard = false;
    player_jumping = gait == gait_jump;
    walker_start(&player, gait[wanted]);
}

static bool is_wall_ahead(uint8_t cells) {
    uint8_t x = player_x, y = player_y;
    do {
        x += direction_dx[wanted];
        y += direction_dy[wanted];
    } while (--cells);
    return maze_cell(x, y) == CELL_WALL;
}

static void try_jump(void) {
    if (stamina >= tuning_JUMP_COST && is_wall_ahead(1) && !is_wall_ahead(2)) {
        stamina -= tuning_JUMP_COST;
        level_events |= EVENT_JUMP;
        set_off(gait_jump);
    } else if (!refusal_heard) {
        refusal_heard = true;
        level_events |= EVENT_REFUSAL;
    }
}

static void try_step(void) {
    if (is_wall_ahead(1))
        return;
    level_events |= EVENT_STEP;
    if (input_held & J_B && stamina >= tuning_RUN_COST) {
        stamina -= tuning_RUN_COST;
        set_off(gait_run);
    } else {
        set_off(gait_walk);
    }
}

void player_update(void) {
    recover_stamina();
    read_buttons();
    if (player.frames_left) {
        walker_advance(&player);
        player_x = player.at.x;
        player_y = player.at.y;
        return;
    }
    // At rest the two globals are the truth, so a debugger or a test can move the player.
    if (player_x != player.at.x || player_y != player.at.y)
        walker_place(&player, player_x, player_y);
    if (rest_frames) {
        --rest_frames;
    } else if (wanted != NO_DIRECTION) {
        player_direction = wanted;
        if (input_held & J_A)
            try_jump();
        else
            try_step();
    }
}
