#include "rules/level.h"

#include <engine/random.h>

#include "assets/levels.h"
#include "game.h"
#include "rules/ghosts.h"
#include "rules/light.h"
#include "rules/maze.h"
#include "rules/player.h"

uint8_t level_events;
uint16_t level_seed;

void level_begin(uint16_t seed) {
    uint8_t index = level - 1;
    const levels_row_t *row = &levels[index];
    level_seed = seed;
    random_seed(seed);
    maze_generate(row->maze_side, &maze_plans[index]);
    ghosts_reset(row->ghosts, row->ghost_cooldown);
    player_reset(row->stamina_frames);
    light_reset(row->fog_radius);
    light_move(player_x, player_y);
}

void level_update(void) {
    level_events = 0;
    player_update();
    light_move(player.near_x, player.near_y);
    ghosts_update();
    if (!player.frame && maze[player_y][player_x] == CELL_HATCH)
        level_events |= EVENT_HATCH;
}
