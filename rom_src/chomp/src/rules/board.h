// The level being played: its maze, its numbers and what is left to eat.
#ifndef BOARD_H
#define BOARD_H

#include "rules/plans.h"

#define BOARD_CELLS (mazes_ROWS * mazes_COLUMNS)
#define CELL_PX 8
#define CELL_CENTRE_PX 4
#define BOARD_WIDTH_PX ((uint8_t)(mazes_COLUMNS * CELL_PX))
#define BOARD_LAST_X ((uint8_t)(BOARD_WIDTH_PX - 1))

extern uint8_t level;     // From 1.
extern uint8_t dots_left; // Pellets included.

// Copies in RAM of the level's rows, which are quicker to read than through a pointer.
extern mazes_maze_t maze;
extern levels_row_t level_rules;
extern LevelPlan level_plan;
extern uint8_t road_first_x[mazes_ROWS], road_end_x[mazes_ROWS];
extern const MazePlan *maze_plan;

// The maze's grids, unpacked. A cell becomes floor where a dot or a pellet has been eaten.
extern uint8_t board_cells[BOARD_CELLS];
extern uint8_t board_exits[BOARD_CELLS];
extern uint8_t board_way_home[BOARD_CELLS];

// The index of a cell in the maze's arrays.
uint16_t board_cell(uint8_t column, uint8_t row);

// Chooses the maze and the numbers of `level`. The mazes take turns, and the level table's last
// row repeats. Then call board_unpack() for each grid, from 0, which takes half a frame.
void board_start(void);

#define BOARD_GRIDS 3
void board_unpack(uint8_t grid);

#endif
