"""The `gb` fixture builds the game if need be, and gives each test a console with it inside."""

from collections import deque

import pytest

STEPS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}


def position(gb):
    return gb.vars.player.column, gb.vars.player.row


def start(gb):
    gb.run_to("play_round")


def walk(gb, direction):
    steps = gb.vars.steps
    gb.hold(direction)
    gb.run_until(lambda: gb.vars.steps > steps)
    gb.release()
    gb.run_until(lambda: gb.vars.player.pixels_to_go == 0)


def way_to_a_berry(gb):
    cells = gb.read("cells")
    pending, seen = deque([(position(gb), [])]), set()
    while True:
        (column, row), way = pending.popleft()
        if cells[row][column] == gb.vars.mazes_CELL_BERRY:
            return way
        if cells[row][column] != gb.vars.mazes_CELL_HEDGE and (column, row) not in seen:
            seen.add((column, row))
            pending += (((column + x, row + y), [*way, name]) for name, (x, y) in STEPS.items())


def gather_a_berry(gb):
    for direction in way_to_a_berry(gb):
        walk(gb, direction)


@pytest.mark.parametrize("gb", ["dmg", "cgb"], indirect=True)
def test_the_game_says_what_to_do(gb):
    start(gb)
    assert "GATHER THE BERRIES" in gb.screen.text()


@pytest.mark.parametrize("direction", STEPS)
def test_she_walks_until_a_hedge_stops_her(gb, direction):
    start(gb)
    (column, row), (x, y) = position(gb), STEPS[direction]
    while gb.vars.cells[row + y][column + x] != gb.vars.mazes_CELL_HEDGE:
        column, row = column + x, row + y
    gb.hold(direction)
    gb.step(200)
    assert position(gb) == (column, row)


def test_a_berry_is_gathered_with_a_sound(gb):
    start(gb)
    berries = gb.vars.berries_left
    assert gb.listen(5).std() == 0
    gather_a_berry(gb)
    assert gb.vars.berries_left == berries - 1
    assert gb.listen(5).std() > 0


def test_the_record_survives_switching_off(gb):
    start(gb)
    while gb.vars.berries_left:
        gather_a_berry(gb)
    steps = gb.vars.steps
    gb.step(10)
    assert "A NEW RECORD!" in gb.screen.text()
    gb.power_cycle()
    start(gb)
    assert gb.vars.best_steps == steps
