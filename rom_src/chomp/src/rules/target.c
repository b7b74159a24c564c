#include "rules/target.h"

#include "assets/tuning.h"
#include "rules/ghost.h"
#include "rules/mode.h"
#include "rules/player.h"
#include "rules/steering.h"

static void aim_at_player(void) {
    target_column = ACTOR_COLUMN(player);
    target_row = ACTOR_ROW(player);
}

static void aim_ahead(uint8_t cells) {
    if (player.direction == J_UP)
        target_row -= cells;
    else if (player.direction == J_DOWN)
        target_row += cells;
    else if (player.direction == J_LEFT)
        target_column -= cells;
    else
        target_column += cells;
}

static void aim_at_corner(uint8_t name) {
    target_column = name == BLINKY || name == INKY ? mazes_COLUMNS - 1 : 0;
    target_row = name == INKY || name == CLYDE ? mazes_ROWS - 1 : 0;
}

void target_choose(uint8_t name) {
    if (!chasing && !(name == BLINKY && blinky_is_elroy())) {
        aim_at_corner(name);
        return;
    }
    aim_at_player();
    if (name == PINKY) {
        aim_ahead(tuning_PINKY_LEAD);
    } else if (name == INKY) {
        aim_ahead(tuning_INKY_LEAD);
        target_column += target_column - ACTOR_COLUMN(ghosts[BLINKY]);
        target_row += target_row - ACTOR_ROW(ghosts[BLINKY]);
    } else if (name == CLYDE &&
               steering_distance_squared() < tuning_CLYDE_SHYNESS * tuning_CLYDE_SHYNESS) {
        aim_at_corner(name);
    }
}

bool target_is_too_close(void) {
    aim_at_player();
    return steering_distance_squared() <= tuning_FLEE_DISTANCE * tuning_FLEE_DISTANCE;
}
