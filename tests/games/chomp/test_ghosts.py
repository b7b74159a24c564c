import random
from itertools import accumulate

import pytest

from tests.games.chomp import spec
from tests.games.chomp.spec import (
    BLINKY,
    CLYDE,
    DOWN,
    DYING,
    EYES,
    INKY,
    LEAVING,
    LEFT,
    PINKY,
    RIGHT,
    ROAMING,
    UP,
    WAITING,
    level_rules,
)


def test_distance_squared(stage):
    for columns, rows in [(3, 4), (-3, 4), (0, 0), (63, -63)]:
        assert stage.gb.call("distance_squared", columns, rows) == columns**2 + rows**2


def test_ties_go_up_left_down_right(stage):
    stage.vars.steering_column, stage.vars.steering_row = 3, 9
    stage.vars.target_column, stage.vars.target_row = 3, 9
    for exits in range(1, 16):
        first = next(way for way in (UP, LEFT, DOWN, RIGHT) if exits & way)
        assert stage.gb.call("steering_nearest", exits) == first
        assert stage.gb.call("steering_farthest", exits) == first


@pytest.mark.parametrize("column", [0, 1, 9, 18])
def test_the_exit_taken_has_the_least_or_greatest_squared_distance(stage, column):
    """At the edges too, where the next cell is across the maze, and for targets far outside it."""
    choose = random.Random(column)
    stage.vars.steering_column, stage.vars.steering_row = column, 7
    for target_column in range(-34, 53):
        target = target_column, choose.randrange(-32, 49)
        stage.vars.target_column, stage.vars.target_row = target
        exits = choose.randrange(1, 16) | LEFT * (column == 0) | RIGHT * (column == 18)
        distances = {
            way: spec.distance_squared(((column + x) % spec.COLUMNS, 7 + y), target)
            for way, (x, y) in spec.STEPS.items()
            if exits & way
        }
        assert stage.gb.call("steering_nearest", exits) == min(distances, key=distances.get)
        assert stage.gb.call("steering_farthest", exits) == max(distances, key=distances.get)


@pytest.mark.parametrize("exits", [LEFT, UP | RIGHT, UP | LEFT | DOWN])
def test_random_exits_are_equally_likely(stage, exits):
    picks = [stage.gb.call("steering_random", exits) for _ in range(300)]
    for way in spec.STEPS:
        share = 300 / exits.bit_count() if exits & way else 0
        assert picks.count(way) == pytest.approx(share, rel=0.25)


@pytest.mark.parametrize("level", [1, 4, 5])
def test_scatter_and_chase_take_turns(stage_at, level):
    stage = stage_at(level).bench_ghosts().sweep()
    start = stage.gb.frame
    for number, seconds in enumerate(accumulate(level_rules(level).wave_seconds)):
        stage.gb.step(start + 60 * seconds - 1 - stage.gb.frame)
        assert stage.vars.chasing == number % 2
        stage.put_ghost(PINKY, stage.maze.find("B"), LEFT, offset=2)
        stage.gb.step(1)
        assert (stage.vars.chasing, stage.ghost(PINKY).direction) == (1 - number % 2, RIGHT)
        stage.bench_ghosts()
    assert stage.vars.wave_frames == 0


def test_a_pellet_frightens_reverses_and_stops_the_clock(empty):
    empty.put_ghost(BLINKY, (8, 1), LEFT, offset=2)
    empty.eat_pellet(2)
    clock = empty.vars.wave_frames
    assert (empty.ghost(BLINKY).frightened, empty.ghost(BLINKY).direction) == (True, RIGHT)
    empty.vars.ghosts[BLINKY].state = WAITING
    assert empty.gb.run_until(lambda: not empty.ghost(BLINKY).frightened) == 6 * 60
    assert (empty.vars.wave_frames, empty.vars.chasing) == (clock, False)


def test_each_level_has_its_fright_time_and_fruit(stage):
    for level in [*range(1, 17), 100, 255]:
        stage.vars.level = level
        stage.gb.call("board_start")
        rules, maze, row = level_rules(level), spec.maze_of(level), stage.vars.level_rules
        assert (row.fright_time, row.idle_time, row.fruit_points) == (
            60 * rules.fright_seconds,
            60 * rules.idle_seconds,
            rules.fruit_points,
        )
        speeds = row.player, row.player_fright, row.ghost, row.ghost_fright, row.tunnel
        assert tuple(round(speed / 2.24) for speed in speeds) == rules[:5]
        assert stage.gb.read("level_plan") == {
            "elroy_dots": maze.scaled(rules.elroy_dots),
            "house_dots": [maze.scaled(dots) for dots in rules.house_dots],
        }


def points_for_meeting(stage, name):
    before = stage.vars.score
    stage.meet(name)
    stage.thaw()
    return stage.vars.score - before


def test_ghosts_score_200_to_1600_and_a_second_pellet_starts_again(empty):
    empty.sweep().eat_pellet()
    assert [points_for_meeting(empty, name) for name in range(3)] == [200, 400, 800]
    snapshot = empty.gb.snapshot()
    assert points_for_meeting(empty, CLYDE) == 1600
    empty.gb.restore(snapshot)
    empty.eat_pellet(1)
    assert empty.vars.fright_frames == 360
    assert points_for_meeting(empty, CLYDE) == 200


def test_two_ghosts_touched_at_once_are_both_eaten(empty):
    empty.eat_pellet()
    empty.put_ghost(INKY, empty.player.cell)
    assert points_for_meeting(empty, PINKY) == 200 + 400


def test_play_freezes_to_show_the_points(empty):
    empty.put_ghost(INKY, (8, 15))
    empty.eat_pellet()
    empty.meet(PINKY)
    moment = empty.read()
    empty.gb.step(30)
    assert empty.read()._replace(freeze_frames=0) == moment._replace(freeze_frames=0)


@pytest.mark.parametrize("level", range(1, len(spec.MAZES) + 1))
def test_eyes_take_the_shortest_way_and_come_out_dangerous(stage_at, level):
    stage = stage_at(level).bench_ghosts().sweep()
    steps = stage.maze.distances(stage.maze.find("P"), closed="#")
    farthest = max(steps, key=steps.get)
    stage.eat_pellet()
    stage.vars.fright_frames = 999
    stage.put_ghost(CLYDE, farthest, state=EYES)
    stage.vars.ghosts[CLYDE].frightened = False
    frames = stage.gb.run_until(lambda: stage.ghost(CLYDE).state == LEAVING)
    assert frames == pytest.approx(steps[farthest] * 8 / 1.5, abs=2)
    stage.gb.run_until(lambda: stage.ghost(CLYDE).state == ROAMING)
    assert stage.ghost(CLYDE).cell == stage.maze.find("B")
    stage.meet(CLYDE)
    stage.wait_for(DYING, max_frames=1)


def test_a_pellet_frightens_the_house_but_not_eyes(stage):
    stage.put_ghost(BLINKY, (17, 15), UP, offset=2, state=EYES)
    stage.eat_pellet()
    blinky, *others = stage.read().ghosts
    assert (blinky.state, blinky.frightened, blinky.direction) == (EYES, False, UP)
    assert [(ghost.state, ghost.frightened) for ghost in others] == [
        (LEAVING, True),
        (WAITING, True),
        (WAITING, True),
    ]
    stage.gb.run_until(lambda: stage.ghost(PINKY).state == ROAMING)
    assert points_for_meeting(stage, PINKY) == 200


def test_eyes_are_harmless(empty):
    empty.put_ghost(BLINKY, empty.player.cell, state=EYES)
    empty.gb.step(2)
    assert (empty.vars.scene, empty.vars.score) == (spec.PLAYING, 0)


def dots_eaten_when_each_leaves(stage):
    """Feeds the player a dot every few frames."""
    dots = iter(stage.maze.all(".")[::-1])
    start, counts = stage.vars.dots_left, []
    for name in (PINKY, INKY, CLYDE):
        stage.gb.step(1)
        while stage.ghost(name).state == WAITING:
            stage.eat(next(dots))
            stage.gb.step(1)
            for out in range(name):
                stage.put_ghost(out, stage.maze.find("B"))
        counts.append(start - stage.vars.dots_left)
    return counts


@pytest.mark.parametrize("level", [1, 2, 3])
def test_the_house_opens_by_dots(stage_at, level):
    stage = stage_at(level)
    expected = [stage.maze.scaled(dots) for dots in level_rules(level).house_dots]
    assert dots_eaten_when_each_leaves(stage) == expected


def test_the_house_counts_afresh_after_a_death(stage):
    stage.lose_life()
    assert dots_eaten_when_each_leaves(stage) == [stage.maze.scaled(n) for n in (7, 17, 32)]


@pytest.mark.parametrize(("level", "seconds"), [(1, 4), (5, 3)])
def test_one_ghost_leaves_whenever_no_dot_is_eaten_for_a_while(stage_at, level, seconds):
    stage = stage_at(level).sweep()
    stage.lose_life()
    for name in (PINKY, INKY, CLYDE):
        stage.put_ghost(name - 1, stage.maze.find("P"), state=WAITING)
        frames = stage.gb.run_until(lambda name=name: stage.ghost(name).state != WAITING)
        assert frames == pytest.approx(60 * seconds, abs=1)


@pytest.mark.parametrize("frightened", [False, True])
def test_a_head_on_meeting_in_the_tunnel_is_never_missed(stage_at, frightened):
    stage = stage_at(5).bench_ghosts()
    stage.vars.fright_frames = 300 * frightened
    stage.vars.ghosts[BLINKY].frightened = frightened
    start = stage.gb.snapshot()
    for offset in range(12):
        stage.gb.restore(start)
        stage.put_player((2, 9), LEFT, offset)
        stage.put_ghost(BLINKY, (17, 9), RIGHT)
        stage.gb.run_until(lambda: stage.vars.play_events, max_frames=40)
        assert (
            stage.vars.play_events
            == stage.vars["EVENT_GHOST_EATEN" if frightened else "EVENT_CAUGHT"]
        )
        assert stage.player.gap(stage.ghost(BLINKY)) in (4, 5)
