import pytest

from tests.games.chomp import spec
from tests.games.chomp.spec import BLINKY, DOWN, LEFT, PINKY, RIGHT, UP, level_rules

LEVELS = [1, 2, 4, 5, 15]
LONG_CORRIDOR = {1: (1, 15), 2: (1, 3), 4: (1, 15), 5: (1, 13), 15: (1, 13)}
"""Its left end, by level."""


def test_a_tapped_turn_waits_for_the_next_open_centre(empty):
    empty.put_player((8, 11), LEFT, offset=1)
    empty.gb.press("up", frames=1, then=1)
    assert empty.player.direction == LEFT
    empty.gb.run_until(lambda: empty.player.direction == UP)
    assert empty.player.x == 5 * 8 + 4


def test_the_player_stops_at_a_wall(empty):
    empty.gb.step(90)
    assert empty.player[:3] == (5 * 8 + 4, 11 * 8 + 4, LEFT)


def test_reversing_is_immediate(empty):
    empty.put_player((8, 9), LEFT, offset=3)
    empty.gb.hold("right")
    empty.gb.step(1)
    assert (empty.player.direction, empty.player.centred) == (RIGHT, False)


def test_a_turn_tapped_while_holding_on_is_kept(empty):
    empty.put_player((16, 15), LEFT)
    empty.gb.hold("left")
    empty.gb.step(2)
    empty.gb.press("up")
    empty.gb.run_until(lambda: empty.player.direction == UP)
    assert empty.player.cell == (13, 15)
    # Left is still down, so that is where he goes next.
    empty.gb.run_until(lambda: empty.player.direction != UP)
    assert (empty.player.direction, empty.player.cell) == (LEFT, (13, 11))


def test_a_diagonal_means_the_turn(empty):
    empty.put_player((16, 15), LEFT)
    empty.gb.hold("left", "up")
    empty.gb.run_until(lambda: empty.player.direction == UP, max_frames=60)


def test_the_player_never_enters_the_house(empty):
    empty.put_player(empty.maze.find("B"), DOWN)
    empty.gb.press("down", frames=30)
    assert (empty.player.cell, empty.player.centred) == (empty.maze.find("B"), True)


@pytest.mark.parametrize(("start", "way", "end"), [(1, LEFT, 15), (17, RIGHT, 3)])
def test_the_tunnel_joins_the_edges(empty, start, way, end):
    empty.put_player((start, 7), way)
    empty.gb.step(70)
    assert (empty.player.cell, empty.vars.score) == ((end, 7), 10)


@pytest.mark.parametrize(("cell", "frames", "points"), [((2, 15), 1, 10), ((1, 13), 3, 50)])
def test_food_scores_stalls_and_disappears(empty, cell, frames, points):
    empty.put_player(cell, LEFT, offset=-3)
    empty.gb.step(1)
    moment = empty.player
    empty.gb.step(frames)
    assert empty.player == moment
    empty.gb.step(1)
    assert empty.player != moment
    assert (empty.vars.score, empty.vars.dots_left) == (points, len(empty.maze.food) - 1)
    tiles = empty.gb.screen.tiles()
    assert tiles[cell[1] + 1, cell[0]] == empty.vars.mazes_TILE_FLOOR


@pytest.mark.parametrize("level", LEVELS)
def test_speeds(stage_at, level):
    stage, rules = stage_at(level).bench_ghosts().sweep(), level_rules(level)
    x, y = LONG_CORRIDOR[level]
    player, ghost = stage.vars.player, stage.vars.ghosts[PINKY]

    def speeds():
        stage.put_player((x + 1, y), RIGHT)
        of_player = stage.percent_speed(player, 16)
        stage.put_player((x + 14, y), RIGHT)
        stage.put_ghost(PINKY, (x + 1, y), RIGHT, offset=1)
        return of_player, stage.percent_speed(ghost, 7)

    assert speeds() == (rules.player, rules.ghost)
    stage.bench_ghosts().eat_pellet()
    assert speeds() == (rules.player_fright, rules.ghost_fright)
    mouth = next(cell for cell in sorted(stage.maze.corridors) if cell[0] == 0)
    stage.put_ghost(PINKY, mouth, RIGHT, offset=1)
    stage.vars.wave_frames = 0
    stage.put_player(stage.maze.find("S"))
    assert stage.percent_speed(ghost, 16) == rules.tunnel


def test_a_ghost_is_slow_from_one_end_of_the_tunnel_to_the_other(empty):
    empty.park_player()
    empty.put_ghost(PINKY, (2, 7), LEFT, offset=-3)
    frames = empty.gb.run_until(lambda: empty.ghost(PINKY).cell == (15, 7))
    assert frames == pytest.approx(48 / (0.4 * spec.FULL_SPEED_PX), abs=2)


@pytest.mark.parametrize("level", [1, 5, 15])
def test_elroy_gains_speed_twice(stage_at, level):
    stage, rules = stage_at(level).bench_ghosts().sweep(), level_rules(level)
    count = stage.maze.scaled(rules.elroy_dots)
    for dots_left, gain in [(count + 1, 0), (count, 5), (count // 2 + 1, 5), (count // 2, 10)]:
        stage.vars.dots_left = dots_left
        stage.put_ghost(BLINKY, (2, LONG_CORRIDOR[level][1]), RIGHT, offset=1)
        assert stage.percent_speed(stage.vars.ghosts[BLINKY], 7) == rules.ghost + gain
