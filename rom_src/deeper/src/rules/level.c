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

void level_carve(uint16_t seed) {
    level_seed = seed;
    random_seed(seed);
    maze_carve(levels[(uint8_t)(level - 1)].maze_side);
}

void level_populate(void) {
    uint8_t index = level - 1;
    const levels_row_t *row = &levels[index];
    maze_finish(&maze_plans[index]);
    ghosts_reset(row->ghosts, row->ghost_cooldown);
    player_reset(row->stamina_frames);
    light_reset(row->fog_radius);
    light_move(player_x, player_y);
}

void level_update(void) {
    level_events = 0;
    player_update();
    ghosts_update(light_move(player.near.x, player.near.y));
    if (!player.frames_left && maze[player_y][player_x] == CELL_HATCH)
        level_events |= EVENT_HATCH;
}
