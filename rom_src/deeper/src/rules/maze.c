#include "rules/maze.h"

#include <engine/frame.h>
#include <engine/random.h>
#include <string.h>

#define MAX_ROOMS ((MAX_MAZE_SIDE / 2) * (MAX_MAZE_SIDE / 2))

uint8_t maze[MAX_MAZE_SIDE][MAZE_STRIDE];
uint8_t maze_side;

static uint8_t far_distance;

// The search stands at `here`, which is maze[y][x]. Its stack holds the way into each room behind.
static uint8_t *here;
static uint8_t here_x, here_y;
static uint8_t trail[MAX_ROOMS];
static uint8_t exits[DIRECTIONS];

// From a cell of `maze` to its neighbour in each direction.
static const int8_t maze_offsets[DIRECTIONS] = {1, MAZE_STRIDE, -1, -MAZE_STRIDE};

uint8_t maze_cell(uint8_t x, uint8_t y) {
    return x < maze_side && y < maze_side ? maze[y][x] : CELL_WALL;
}

// Lists in `exits` the directions of the neighbouring rooms that are still uncarved.
static uint8_t find_exits(void) {
    uint8_t last = maze_side - 2;
    uint8_t count = 0;
    if (here_x != last && here[2] == CELL_WALL)
        exits[count++] = PLUS_X;
    if (here_y != last && here[2 * MAZE_STRIDE] == CELL_WALL)
        exits[count++] = PLUS_Y;
    if (here_x != MAZE_START && here[-2] == CELL_WALL)
        exits[count++] = MINUS_X;
    if (here_y != MAZE_START && here[-2 * MAZE_STRIDE] == CELL_WALL)
        exits[count++] = MINUS_Y;
    return count;
}

static void dig_to_next_room(uint8_t direction) {
    int8_t offset = maze_offsets[direction];
    here += offset;
    *here = CELL_FLOOR;
    here += offset;
    *here = CELL_FLOOR;
    here_x += (uint8_t)(direction_dx[direction] << 1);
    here_y += (uint8_t)(direction_dy[direction] << 1);
}

static void carve(void) {
    uint8_t rooms_left = (uint8_t)(maze_side >> 1) * (uint8_t)(maze_side >> 1) - 1;
    uint8_t depth = 0;
    here_x = here_y = MAZE_START;
    here = &maze[MAZE_START][MAZE_START];
    *here = CELL_FLOOR;
    while (rooms_left) {
        uint8_t count = find_exits();
        uint8_t direction;
        if (count) {
            direction = exits[count == 1 ? 0 : random_below(count)];
            trail[depth++] = direction;
            --rooms_left;
        } else {
            direction = trail[--depth] ^ MINUS_X; // Back the way it came.
        }
        dig_to_next_room(direction);
        frame_yield();
    }
}

static uint8_t random_room_coordinate(void) {
    return (uint8_t)(random_below(maze_side >> 1) << 1) + 1;
}

static void open_loops(uint8_t loops) {
    while (loops) {
        uint8_t room = random_room_coordinate();
        uint8_t between = (uint8_t)(random_below((maze_side >> 1) - 1) << 1) + 2;
        uint8_t *cell = random_byte() & 1 ? &maze[room][between] : &maze[between][room];
        if (*cell == CELL_WALL) {
            *cell = CELL_FLOOR;
            --loops;
        }
        frame_yield();
    }
}

void maze_pick_far_room(Cell *room) {
    uint8_t nearest = MAZE_START + far_distance;
    uint8_t x, y;
    do {
        x = random_room_coordinate();
        y = random_room_coordinate();
        frame_yield();
    } while ((x < nearest && y < nearest) || maze[y][x] == CELL_HATCH);
    room->x = x;
    room->y = y;
}

void maze_clear(uint8_t side) {
    maze_side = side;
    for (uint8_t y = 0; y != MAX_MAZE_SIDE; ++y) {
        memset(maze[y], CELL_WALL, MAX_MAZE_SIDE);
        frame_yield();
    }
}

void maze_carve(uint8_t side) {
    maze_clear(side);
    carve();
}

void maze_finish(const MazePlan *plan) {
    Cell hatch;
    far_distance = plan->far_distance;
    open_loops(plan->loops);
    maze_pick_far_room(&hatch);
    maze[hatch.y][hatch.x] = CELL_HATCH;
}
