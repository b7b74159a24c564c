from itertools import combinations

import pytest

from tests.games.deeper.driver import (
    Scene,
    cell_of,
    place_ghosts,
    player_cell,
    read_ghosts,
    read_maze,
    start_game,
    wait_for,
)
from tests.games.deeper.reference import (
    FLOOR,
    HATCH,
    LEVELS,
    START,
    WALL,
    cells_of,
    chebyshev,
    routes_from,
)

SEEDS = [0, 0xFFFF, *range(1, 0x10000, 533)]


def generate(gb, seed):
    gb.call("level_carve", seed)
    gb.call("level_populate")
    return read_maze(gb), [cell_of(ghost["walker"]) for ghost in read_ghosts(gb)]


def check_maze(maze, ghosts, level):
    side = LEVELS[level].side
    assert len(maze) == side
    floor = set(cells_of(maze, FLOOR, HATCH))
    assert len(floor) + len(cells_of(maze, WALL)) == side * side
    assert all(0 < x < side - 1 and 0 < y < side - 1 and (x % 2 or y % 2) for x, y in floor)
    rooms = {(x, y) for x in range(1, side, 2) for y in range(1, side, 2)}
    assert rooms <= floor == routes_from(maze, START).keys()

    tree_passages = len(rooms) - 1
    loops = len(floor - rooms) - tree_passages
    walls_left_by_carving = 2 * (side // 2) * (side // 2 - 1) - tree_passages
    assert loops >= 1
    assert abs(loops - 0.15 * walls_left_by_carving) <= 0.5

    (hatch,) = cells_of(maze, HATCH)
    assert len(ghosts) == LEVELS[level].ghosts
    assert all(cell in floor and chebyshev(cell, START) >= side // 2 for cell in (hatch, *ghosts))
    assert all(chebyshev(a, b) >= 2 for a, b in combinations(ghosts, 2))


@pytest.mark.parametrize("level", LEVELS)
def test_125_mazes_of_each_level_are_as_specified(playing, level):
    gb = playing(level)
    assert (gb.vars.level, player_cell(gb)) == (level, START)
    assert len(SEEDS) == 125
    different = set()
    for seed in SEEDS:
        maze, ghosts = generate(gb, seed)
        check_maze(maze, ghosts, level)
        different.add(str(maze))
    assert len(different) >= {1: 60, 2: 120}.get(level, 125)


def test_carving_is_depth_first(playing):
    """That leaves about a tenth of the rooms as dead ends; Prim's or Kruskal's way leaves 30%."""
    gb = playing(8)
    dead_ends = 0
    for seed in range(10):
        maze, _ = generate(gb, seed)
        for x, y in cells_of(maze, FLOOR, HATCH):
            around = maze[y][x - 1], maze[y][x + 1], maze[y - 1][x], maze[y + 1][x]
            dead_ends += around.count(WALL) == 3
    assert 0.03 < dead_ends / 1000 < 0.15


def test_the_same_seed_gives_the_same_level_on_either_model(playing):
    gb, color = playing(6), playing(6, "cgb")
    seed = gb.vars.level_seed
    played = read_maze(gb), [cell_of(ghost["walker"]) for ghost in read_ghosts(gb)]
    assert generate(gb, seed ^ 0x8000) != played
    assert generate(gb, seed) == generate(color, seed) == played


def test_each_attempt_has_a_new_maze(playing):
    gb = playing(4)
    first = read_maze(gb)
    place_ghosts(gb, [START])
    wait_for(gb, Scene.DEATH)
    gb.press("start")
    wait_for(gb, Scene.PLAYING)
    assert gb.vars.level == 4
    assert read_maze(gb) != first


def test_the_same_timing_gives_another_maze_after_power_off(gb_open, rom):
    gb = gb_open(rom)
    seeds = set()
    for _ in range(3):
        gb.step(60)
        start_game(gb)
        seeds.add(gb.vars.level_seed)
        gb.power_cycle()
    assert len(seeds) == 3
