import pytest

from tests.games.deeper.driver import Scene, arrange, player_cell, position_of, take_step
from tests.games.deeper.reference import DIRECTIONS, LEVELS, ahead, pixel_position

CORRIDOR = """
    ###########
    #P........#
    #.#########
    #.........#
    ###########
"""
CROSSROADS = """
    #######
    ###.###
    ###.###
    #..P..#
    ###.###
    ###.###
    #######
"""
ISLAND = """
    #######
    ###.###
    #######
    #.#P#.#
    #######
    ###.###
    #######
"""


@pytest.fixture
def gb(playing):
    console = playing(1)
    arrange(console, CORRIDOR)
    return console


def arrivals(gb, frames):
    """The frames, from 1, in which the player reaches another cell."""
    found = []
    for frame in range(1, frames + 1):
        before = player_cell(gb)
        gb.step(1)
        if player_cell(gb) != before:
            found.append(frame)
    return found


def refusals(gb, frames):
    count = 0
    for _ in range(frames):
        gb.step(1)
        count += bool(gb.vars.level_events & gb.vars.EVENT_REFUSAL)
    return count


@pytest.mark.parametrize("button", DIRECTIONS)
@pytest.mark.parametrize(
    ("layout", "extra", "cells", "frames", "cost"),
    [(CROSSROADS, (), 1, 16, 0), (CROSSROADS, ("b",), 1, 8, 10), (ISLAND, ("a",), 2, 16, 60)],
    ids=["walk", "run", "jump"],
)
def test_a_move_covers_its_cells_evenly(gb, button, layout, extra, cells, frames, cost):
    arrange(gb, layout)
    goal = ahead((3, 3), button, cells)
    (x0, y0), (x1, y1) = pixel_position((3, 3)), pixel_position(goal)
    gb.hold(button, *extra)
    for frame in range(1, frames + 1):
        assert player_cell(gb) == (3, 3)
        gb.step(1)
        expected = x0 + (x1 - x0) * frame // frames, y0 + int((y1 - y0) * frame / frames)
        assert position_of(gb.vars.player) == expected
    assert player_cell(gb) == goal
    assert gb.vars.stamina == 100 - cost


@pytest.mark.parametrize("interference", [(), ("left",), ("down",), ("right", "b"), ("down", "a")])
def test_no_input_changes_a_step_once_begun(gb, interference):
    gb.press("right", frames=1, then=0)
    gb.hold(*interference)
    assert arrivals(gb, 15) == [15]
    assert (player_cell(gb), gb.vars.stamina) == ((2, 1), 100)


def test_a_held_walk_rests_12_frames_and_then_6(gb):
    gb.hold("right")
    assert arrivals(gb, 90) == [16, 16 + 12 + 16, 44 + 6 + 16, 66 + 6 + 16]


def test_a_held_run_rests_12_frames_and_then_2(gb):
    gb.hold("right", "b")
    assert arrivals(gb, 50) == [8, 8 + 12 + 8, 28 + 2 + 8, 38 + 2 + 8]


@pytest.mark.parametrize("still_held", [(), ("down",)])
def test_another_direction_acts_as_soon_as_the_step_ends(gb, still_held):
    gb.hold("down")
    gb.step(5)
    gb.buttons = {"up", *still_held}
    assert arrivals(gb, 27) == [11, 11 + 16]
    assert player_cell(gb) == (1, 1)


def test_letting_go_of_the_newer_direction_returns_to_the_older(gb):
    gb.hold("up")
    gb.step(1)
    gb.press("down", frames=1, then=0)
    assert arrivals(gb, 31) == [15, 31]
    assert player_cell(gb) == (1, 1)


def test_a_new_press_cuts_the_rest_short(gb):
    gb.press("right", frames=18, then=1)
    gb.hold("right")
    assert arrivals(gb, 16) == [16]


def test_a_tap_that_ends_within_a_step_does_nothing(gb):
    gb.press("right")
    gb.press("right")
    assert arrivals(gb, 60) == [8]


def test_a_wall_turns_the_player_and_costs_nothing(gb):
    gb.hold("up", "b")
    assert arrivals(gb, 40) == []
    assert (gb.vars.player_direction, gb.vars.stamina) == (gb.vars.MINUS_Y, 100)


@pytest.mark.parametrize(("stamina", "frames", "left"), [(10, 8, 0), (9, 16, 9)])
def test_running_needs_10_stamina(gb, stamina, frames, left):
    gb.vars.stamina = stamina
    gb.hold("right", "b")
    assert arrivals(gb, 16) == [frames]
    assert gb.vars.stamina == left


def test_a_jump_can_spend_the_last_60(gb):
    arrange(gb, ISLAND)
    gb.vars.stamina = 60
    take_step(gb, "down", "a")
    assert (player_cell(gb), gb.vars.stamina) == ((3, 5), 0)


@pytest.mark.parametrize(
    ("row", "button", "stamina"),
    [
        ("#P#.#", "right", 59),
        ("#P..#", "right", 100),
        ("#P###", "right", 100),
        ("#P#.#", "left", 100),
        ("#P#.#", "up", 100),
        ("###P#", "right", 100),
    ],
    ids=["tired", "no wall", "onto a wall", "out to -x", "out to -y", "out to +x"],
)
def test_a_refused_jump_costs_nothing_and_is_heard_once(gb, row, button, stamina):
    arrange(gb, f"##### {row} #####")
    start = player_cell(gb)
    gb.vars.stamina = stamina
    gb.hold(button, "a")
    assert refusals(gb, 40) == 1
    assert (player_cell(gb), gb.vars.stamina) == (start, stamina)


def test_a_jump_can_land_on_the_hatch(gb):
    arrange(gb, "##### #P#H# #####")
    take_step(gb, "right", "a")
    gb.step(1)
    assert gb.vars.scene == Scene.DESCENT


def test_a_pressed_while_resting_against_a_wall_jumps_at_once(gb):
    arrange(gb, "###### #P.#.# ######")
    gb.hold("right")
    gb.step(18)
    gb.hold("a")
    assert arrivals(gb, 16) == [16]


@pytest.mark.parametrize("level", LEVELS)
def test_stamina_starts_full_returns_at_the_levels_rate_and_stops_at_100(playing, level):
    gb = playing(level)
    arrange(gb, CORRIDOR)
    assert gb.vars.stamina == 100
    gb.vars.stamina = 98
    for points in (99, 100):
        frames = gb.run_until(lambda points=points: gb.vars.stamina == points)
        assert frames == LEVELS[level].stamina_frames
    gb.step(300)
    assert gb.vars.stamina == 100
