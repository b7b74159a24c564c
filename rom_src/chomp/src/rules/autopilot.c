#include "rules/autopilot.h"

#include "rules/ghost.h"
#include "rules/player.h"
#include "rules/steering.h"

#define DANGER_CELLS 3

static void aim_at(const Actor *ghost) {
    target_column = ACTOR_COLUMN(*ghost);
    target_row = ACTOR_ROW(*ghost);
}

static uint16_t nearest_distance;

static const Actor *nearest_ghost(void) {
    const Actor *nearest = 0;
    nearest_distance = UINT16_MAX;
    for (const Actor *ghost = ghosts; ghost != ghosts + GHOST_COUNT; ghost++) {
        if (ghost->state != GHOST_ROAMING)
            continue;
        aim_at(ghost);
        uint16_t distance = steering_distance_squared();
        if (distance < nearest_distance) {
            nearest_distance = distance;
            nearest = ghost;
        }
    }
    return nearest;
}

static uint8_t with_food(uint8_t exits, uint16_t cell) {
    static const int8_t offsets[] = {1, -1, -mazes_COLUMNS, mazes_COLUMNS};
    const int8_t *offset = offsets;
    uint8_t fed = 0;
    for (uint8_t exit = J_RIGHT; exit <= J_DOWN; exit <<= 1, offset++) {
        uint8_t next = board_cells[cell + *offset];
        if (next == mazes_CELL_DOT || next == mazes_CELL_PELLET)
            fed |= exit;
    }
    fed &= exits;
    return fed ? fed : exits;
}

void autopilot_steer(void) {
    if (!ACTOR_AT_CENTRE(player))
        return;
    uint16_t cell = ACTOR_CELL(player);
    uint8_t exits = board_exits[cell];
    uint8_t onward = steering_onward(exits, player.direction);
    STEERING_FROM(player);
    const Actor *ghost = nearest_ghost();
    if (ghost && (ghost->frightened || nearest_distance <= DANGER_CELLS * DANGER_CELLS)) {
        aim_at(ghost);
        player_wanted = ghost->frightened ? steering_nearest(onward) : steering_farthest(exits);
    } else {
        player_wanted = steering_random(with_food(onward, cell));
    }
}
