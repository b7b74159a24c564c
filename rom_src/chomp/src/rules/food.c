#include "rules/food.h"

#include <engine/random.h>

#include "assets/tuning.h"
#include "rules/house.h"
#include "rules/play.h"
#include "rules/player.h"
#include "rules/score.h"

#define FRAMES_PER_SECOND 60

uint16_t fruit_frames;

static void swallow(uint8_t *cell, uint16_t points) {
    *cell = mazes_CELL_FLOOR;
    score_add(points);
    house_count_dot();
    uint8_t eaten = maze_plan->dots - --dots_left;
    if (eaten == maze_plan->fruit_dots[0] || eaten == maze_plan->fruit_dots[1])
        fruit_frames = tuning_FRUIT_TIME + random_below(FRAMES_PER_SECOND);
}

void food_tick(void) {
    uint8_t *cell = &board_cells[ACTOR_CELL(player)];
    if (fruit_frames)
        fruit_frames--;
    if (*cell == mazes_CELL_DOT) {
        swallow(cell, tuning_DOT_POINTS);
        player_stall = tuning_DOT_STALL;
        play_events |= EVENT_DOT;
    } else if (*cell == mazes_CELL_PELLET) {
        swallow(cell, tuning_PELLET_POINTS);
        player_stall = tuning_PELLET_STALL;
        play_events |= EVENT_PELLET;
    } else if (*cell == mazes_CELL_FRUIT && fruit_frames) {
        fruit_frames = 0;
        score_add(level_rules.fruit_points);
        play_events |= EVENT_FRUIT;
    }
}
