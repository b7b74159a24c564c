import random
from itertools import product

import pytest

from tests.games.deeper.driver import (
    HALL,
    Scene,
    arrange,
    cell_of,
    place_ghosts,
    place_player,
    player_cell,
    read_ghosts,
    read_maze,
    take_step,
)
from tests.games.deeper.reference import (
    DIRECTIONS,
    FLOOR,
    LEVELS,
    WALL,
    ahead,
    cells_of,
    chebyshev,
    ghost_move,
    pixel_position,
)
from tests.games.deeper.tours import spare_the_player

U_TURN = """
    #######
    #P#G..#
    #.###.#
    #.....#
    #######
"""


def ghost_cell(gb, which="at"):
    return cell_of(gb.vars.ghosts[0].walker, which)


def test_every_choice_of_step_follows_the_rule(playing):
    """Each place round the player, with each set of walls round the ghost."""
    gb = playing(1)
    maze = arrange(gb, HALL)
    player = player_cell(gb)
    places = [cell for cell in cells_of(maze, FLOOR) if cell != player]
    for ghost, kinds in product(places, product((WALL, FLOOR), repeat=4)):
        walled = [row.copy() for row in maze]
        for button, kind in zip(DIRECTIONS, kinds, strict=True):
            x, y = ahead(ghost, button)
            gb.vars.maze[y][x] = walled[y][x] = kind
        place_ghosts(gb, [ghost])
        gb.step(1)
        assert ghost_cell(gb, "to") == ghost_move(walled, ghost, player, 2), (ghost, kinds)


@pytest.mark.parametrize("level", LEVELS)
def test_ghosts_hunt_only_within_the_levels_fog_radius(playing, level):
    gb = playing(level)
    maze, radius, chance = read_maze(gb), LEVELS[level].radius, random.Random(level)
    floor = cells_of(maze, FLOOR)
    spare_the_player(gb)
    moved_from = set()
    for player in chance.sample(floor, 12):
        near = [cell for cell in floor if 0 < chebyshev(cell, player) <= radius + 1]
        ghosts = chance.sample(near, min(8, len(near)))
        place_player(gb, player)
        place_ghosts(gb, ghosts)
        gb.step(1)
        for start, ghost in zip(ghosts, read_ghosts(gb), strict=True):
            goal = cell_of(ghost["walker"], "to")
            assert goal == ghost_move(maze, start, player, radius)
            assert ghost["awake"] == (chebyshev(start, player) <= radius)
            moved_from |= {chebyshev(start, player)} if goal != start else set()
    assert max(moved_from) == radius


def test_a_u_shaped_corridor_traps_a_ghost(playing):
    gb = playing(1)
    maze = arrange(gb, U_TURN)
    assert ghost_move(maze, (3, 1), (1, 1), 2) == (3, 1)
    gb.step(600)
    assert gb.vars.ghosts[0].awake
    assert (ghost_cell(gb, "to"), gb.vars.scene) == ((3, 1), Scene.PLAYING)


@pytest.mark.parametrize("level", LEVELS)
def test_a_step_takes_16_frames_and_then_the_levels_cooldown(playing, level):
    gb = playing(level)
    arrange(gb, HALL)
    place_ghosts(gb, [(3, 3)])
    assert gb.run_until(lambda: ghost_cell(gb) == (4, 3)) == 16
    moved_after = gb.run_until(lambda: gb.vars.ghosts[0].walker.frames_left)
    assert moved_after == LEVELS[level].cooldown + 1


@pytest.mark.parametrize("level", LEVELS)
def test_ghost_i_first_waits_the_cooldown_and_8_i(playing, level):
    gb = playing(level)
    gb.step(100)
    waits = [ghost["wait_frames"] for ghost in read_ghosts(gb)]
    assert waits == [LEVELS[level].cooldown + 8 * i for i in range(LEVELS[level].ghosts)]

    arrange(gb, HALL)
    place_ghosts(gb, [(3, 3)], waits[-1])
    assert gb.run_until(lambda: gb.vars.ghosts[0].walker.frames_left) == waits[-1] + 1


def test_the_light_wakes_a_ghost_once_and_the_dark_stops_it(playing):
    gb = playing(1)
    arrange(gb, "####### #P..G.# #######", wait_frames=100)
    wakings = []
    gb.on_frame(lambda: gb.vars.level_events & gb.vars.EVENT_WAKE and wakings.append(gb.frame))
    start = gb.frame
    take_step(gb, "right")
    take_step(gb, "left")
    gb.step(200)
    assert wakings == [start + 8]
    assert (ghost_cell(gb), gb.vars.ghosts[0].wait_frames) == ((4, 1), 100 - 16)


def test_the_hitbox_is_under_12_across_and_under_6_down(playing):
    gb = playing(1)
    arrange(gb, HALL)
    place_ghosts(gb, [(4, 3)], wait_frames=255)
    gb.step(1)
    px, py = pixel_position(player_cell(gb))
    ghost = gb.vars.ghosts[0].walker
    for dx, dy in product((-13, -12, -11, 0, 11, 12, 13), (-7, -6, -5, 0, 5, 6, 7)):
        ghost.px, ghost.py = (px + dx) % 256, (py + dy) % 256
        gb.call("level_update")
        caught = bool(gb.vars.level_events & gb.vars.EVENT_CAUGHT)
        assert caught == (abs(dx) < 12 and abs(dy) < 6), (dx, dy)


def test_a_ghost_catches_the_player_before_it_reaches_the_cell(playing):
    gb = playing(1)
    arrange(gb, "#### #PG# ####")
    # After 6 frames it is 10 pixels across and 5 down; the frame before, 11 and 6.
    assert gb.run_until(lambda: gb.vars.level_events & gb.vars.EVENT_CAUGHT) == 6
    gb.step(1)
    assert (gb.vars.scene, ghost_cell(gb)) == (Scene.CAUGHT, (2, 1))


def test_the_jumps_arc_does_not_move_the_hitbox(playing):
    """At its top the player is drawn right over a ghost that is two rows of the screen behind."""
    gb = playing(1)
    arrange(gb, "###### ##G### #.P#.# ######", wait_frames=255)
    take_step(gb, "right", "a")
    assert (gb.vars.scene, player_cell(gb)) == (Scene.PLAYING, (4, 2))
