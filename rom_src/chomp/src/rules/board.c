#include "rules/board.h"

#include <engine/zx0.h>
#include <string.h>

uint8_t level = 1;
uint8_t dots_left;
mazes_maze_t maze;
levels_row_t level_rules;
LevelPlan level_plan;
const MazePlan *maze_plan;
uint8_t board_cells[BOARD_CELLS];
uint8_t board_exits[BOARD_CELLS];
uint8_t board_way_home[BOARD_CELLS];
uint8_t road_first_x[mazes_ROWS], road_end_x[mazes_ROWS];

static uint16_t row_starts[mazes_ROWS];

uint16_t board_cell(uint8_t column, uint8_t row) {
    return row_starts[row] + column;
}

static void prepare_rows(void) {
    uint16_t start = 0;
    for (uint8_t row = 0; row < mazes_ROWS; row++, start += mazes_COLUMNS)
        row_starts[row] = start;
    memcpy(road_first_x, maze_plan->road_first_x, sizeof road_first_x);
    memcpy(road_end_x, maze_plan->road_end_x, sizeof road_end_x);
}

void board_start(void) {
    uint8_t index = level ? level - 1 : 0;
    uint8_t number = index % (uint8_t)mazes_COUNT;
    if (index >= levels_COUNT)
        index = levels_COUNT - 1;
    maze = mazes[number];
    maze_plan = &maze_plans[number];
    level_rules = levels[index];
    level_plan = maze_plan->levels[index];
    dots_left = maze_plan->dots;
    prepare_rows();
}

void board_unpack(uint8_t grid) {
    if (grid == 0)
        zx0_decompress(maze.cells, board_cells);
    else if (grid == 1)
        zx0_decompress(maze.exits, board_exits);
    else
        zx0_decompress(maze.way_to_pinky, board_way_home);
}
