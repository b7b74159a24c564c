"""Plays Acorn by its buttons, and reads its C variables by name."""

import numpy as np
import pytest

CELL = 8
BOTH_CONSOLES = pytest.mark.parametrize("gb", ["dmg", "cgb"], indirect=True)

# Where the bot stands in turn, as (column, row of the ground), and whether it jumps to get there.
WALK, JUMP = False, True
ROUTE = [
    (16, 32, WALK), (19, 30, JUMP), (25.5, 30, WALK), (30, 31, JUMP), (43, 31, WALK),
    (46, 29, JUMP), (50, 29, WALK), (68, 32, WALK), (66, 29, JUMP), (62, 29, WALK),
    (59, 26, JUMP), (56, 26, WALK), (60, 26, WALK), (62, 23, JUMP), (59, 20, JUMP),
    (56, 20, WALK), (60, 20, WALK), (62, 17, JUMP), (67, 17, WALK), (71, 14, JUMP),
    (83, 14, WALK), (87, 15, JUMP), (89.5, 15, WALK), (94, 16, JUMP), (95.5, 16, WALK),
    (99, 17, JUMP), (110, 23, WALK), (121.75, 26, WALK),
]  # fmt: skip


def start(gb):
    gb.run_to("play")
    gb.step()


def put(gb, x, y):
    gb.vars.hero.x, gb.vars.hero.y = x, y


def place(gb):
    return gb.vars.hero.x, gb.vars.hero.y


def least_y(gb, frames):
    least = gb.vars.hero.y
    for _ in range(frames):
        gb.step()
        least = min(least, gb.vars.hero.y)
    return least


def beetle_ahead(gb, x, y):
    walking = (beetle for beetle in gb.read("beetles") if not beetle["flat_frames"])
    return any(0 < beetle["x"] - x < 24 and 0 <= beetle["y"] - y <= 24 for beetle in walking)


def go(gb, column, row, jumps):
    hero, goal = gb.vars.hero, (column * CELL, row * CELL)

    def steer():
        x, y = place(gb)
        standing = not hero.air_frames
        if standing and abs(goal[0] - x) < 4 and y == goal[1]:
            return True
        buttons = set()
        if abs(goal[0] - x) >= 4:
            buttons.add("right" if goal[0] > x else "left")
        if standing:
            if "a" not in gb.buttons and ((jumps and y != goal[1]) or beetle_ahead(gb, x, y)):
                buttons.add("a")
        elif hero.y_speed < 0:
            buttons |= {"a"} & set(gb.buttons)
        gb.buttons = buttons
        return False

    gb.run_until(steer)


def view_is_the_map(gb, name):
    level = np.frombuffer(bytes(gb.vars[name]), np.uint8).reshape(-1, gb.vars.level_COLUMNS)
    shown = gb.screen.background(attributes=name.endswith("attributes"))
    rows = np.arange(17)[:, None] + gb.vars.camera_y // CELL
    columns = np.arange(21) + gb.vars.camera_x // CELL
    return (shown[rows % 32, columns % 32] == level[rows, columns]).all()


@BOTH_CONSOLES
def test_a_bot_brings_every_acorn_home_without_a_dropped_frame(gb):
    with gb.meter() as meter:
        start(gb)
        for stop in ROUTE:
            go(gb, *stop)
        gb.step(5)
    assert "ACORNS 12 OF 12" in gb.screen.text()
    assert "HOME! PRESS START" in gb.screen.text()
    assert meter.dropped == []
    gb.press("start")
    start(gb)
    assert gb.vars.acorns_left == 12


@pytest.mark.gb(model="cgb")
def test_scrolling_in_every_direction_shows_the_map(gb):
    start(gb)
    for column, row in [(80, 14), (56, 32), (126, 26), (1, 32)]:
        put(gb, column * CELL, row * CELL)
        for _ in range(10):
            gb.step(25)
            gb.run_to("forest_update")  # The queue has been written, and the camera is yet to move.
            assert view_is_the_map(gb, "level_map")
            assert view_is_the_map(gb, "level_map_attributes")
        assert 0 < gb.vars.hero.x - gb.vars.camera_x < 160
        gb.step()


def test_holding_the_button_jumps_higher_and_a_jump_makes_a_sound(gb):
    start(gb)
    gb.call("song_stop")
    _, ground = place(gb)
    gb.press("a")
    assert gb.listen(2).std() > 0
    tapped = ground - least_y(gb, 30)
    gb.hold("a")
    held = ground - least_y(gb, 40)
    assert 0 < tapped < 2 * CELL < 3 * CELL < held < 5 * CELL
    assert gb.vars.hero.y == ground


@pytest.mark.parametrize(("direction", "x"), [("left", 4), ("right", 18 * CELL - 4)])
def test_walls_stop_her(gb, direction, x):
    start(gb)
    gb.hold(direction)
    gb.step(100)
    for _ in range(8):
        gb.step()
        assert gb.vars.hero.x == x
        assert gb.vars.hero_animation.frames == gb.address_of("squirrel_run_frames") & 0xFFFF


def test_a_jump_just_after_an_edge_counts_and_a_later_one_does_not(gb):
    start(gb)
    for frames_late, rises in ((2, True), (8, False)):
        gb.call("hero_place", 27 * CELL, 20 * CELL)
        gb.step(frames_late)
        gb.press("a", then=0)
        assert (gb.vars.hero.y_speed < 0) == rises
        gb.step(2)


def test_water_sends_her_back_to_the_last_sign_with_her_acorns(gb):
    start(gb)
    gb.hold("right")
    gb.run_until(lambda: "HOLD A" in gb.screen.text())
    gb.run_until(lambda: gb.vars.acorns_left == 11)
    gb.release()
    put(gb, 27 * CELL, 31 * CELL)
    gb.run_to("forest_recover")
    gb.step(30)
    assert place(gb) == (6 * CELL, 32 * CELL)
    assert gb.vars.acorns_left == 11


def test_a_beetle_trips_her_unless_she_lands_on_it(gb):
    start(gb)
    home, beetle = (6 * CELL, 32 * CELL), gb.vars.beetles[0]
    put(gb, beetle.x + 4, beetle.y - 20)
    gb.run_until(lambda: beetle.flat_frames, max_frames=30)
    assert gb.vars.hero.y_speed < 0
    gb.step(60)
    assert place(gb) != home
    beetle.flat_frames = 0
    put(gb, beetle.x, beetle.y)
    gb.run_until(lambda: place(gb) == home, max_frames=60)


def test_the_door_stays_shut_while_an_acorn_is_left(gb):
    start(gb)
    gb.vars.acorns_left = 1
    put(gb, 122 * CELL, 26 * CELL)
    gb.step(5)
    assert "HOME!" not in gb.screen.text()
    gb.vars.acorns_left = 0
    gb.step(5)
    assert "HOME!" in gb.screen.text()


def test_earth_overhead_stops_a_jump_and_the_top_of_the_map_does_not(gb):
    start(gb)
    put(gb, 75 * CELL, 30 * CELL)
    gb.press("a")
    assert least_y(gb, 10) == 30 * CELL
    put(gb, 75 * CELL, CELL)
    gb.call("hero_bounce")
    assert least_y(gb, 20) < 0
