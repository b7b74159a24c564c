import random

import numpy as np
import pytest

from tests.games.deeper import reference
from tests.games.deeper.driver import (
    HALL,
    arrange,
    cell_of,
    light_cell,
    pause,
    place_ghosts,
    player_cell,
    position_of,
    read_ghosts,
    read_maze,
    redraw,
    resume,
    screen_shades,
    shows,
    take_step,
)
from tests.games.deeper.invariants import FloorWatch
from tests.games.deeper.reference import (
    BAR_LEFT,
    BAR_ROW,
    BLACK,
    CAMERA,
    DIRECTIONS,
    FLOOR,
    HATCH,
    LEVELS,
    MARK_ROW,
    VIEW_HEIGHT,
    Floor,
    cells_of,
    routes_from,
)
from tests.games.deeper.tours import GAITS, roam


def watch_floor(gb):
    watch = FloorWatch(gb)
    gb.on_frame(watch)
    return watch


def ghost_sprites(gb):
    first = gb.vars.play_ghost_art_OAM
    return [sprite for sprite in gb.screen.sprites if sprite.slot >= first]


def expected_view(gb):
    floor = Floor(read_maze(gb), light_cell(gb), LEVELS[gb.vars.level].radius)
    return floor.view(position_of(gb.vars.player)).copy()


@pytest.mark.parametrize("gait", GAITS)
@pytest.mark.parametrize(("level", "model"), [(6, "dmg"), (8, "dmg"), (3, "cgb")])
def test_every_frame_of_a_long_walk_shows_the_whole_floor(playing, level, model, gait):
    gb = playing(level, model)
    place_ghosts(gb, [])
    watch = watch_floor(gb)
    roam(gb, random.Random(level), 40, gait)
    assert watch.frames_compared >= 40 * 8 - 1


def test_the_floor_wraps_at_both_edges_of_the_background_both_ways(playing):
    gb = playing(6)
    arrange(gb, " ".join(["#" * 21, "#P" + "." * 18 + "#", *["#.#" + "." * 17 + "#"] * 18]))
    redraw(gb)
    watch_floor(gb)
    scrolls = []
    gb.on_frame(lambda: scrolls.append(gb.screen.scroll))
    for button in DIRECTIONS:
        for _ in range(16):
            gb.vars.stamina = 100
            take_step(gb, button, "b")
    for jumps in np.diff(scrolls, axis=0).T:
        assert jumps.max() > 250
        assert jumps.min() < -250


@pytest.mark.parametrize("level", [2, 7])
def test_the_hatch_is_drawn_from_every_side(playing, level):
    gb = playing(level)
    arrange(gb, "####### #P....# #.....# #.#H..# #..#..# #.....# #######")
    redraw(gb)
    watch = watch_floor(gb)
    route = "right " * 4 + "down " * 4 + "left " * 4 + "up " * 3 + "right " * 3 + "down " * 2
    for button in route.split():
        take_step(gb, button)
    assert player_cell(gb) == (4, 4)
    assert watch.frames_compared > 300


@pytest.mark.parametrize("frames_into_step", [1, 2, 3, 4, 7])
def test_a_pause_in_mid_run_leaves_no_stale_tile(playing, frames_into_step):
    gb = playing(2)
    arrange(gb, HALL)
    redraw(gb)
    watch = watch_floor(gb)
    gb.press("down", "b", frames=frames_into_step, then=0)
    pause(gb)
    resume(gb)
    gb.step(12)
    assert player_cell(gb) == (4, 5)
    assert watch.frames_compared >= 12


def test_only_changed_tiles_are_written(playing):
    gb = playing(5)
    place_ghosts(gb, [])
    pairs_written = []
    gb.hook("floor_changes_write", lambda: pairs_written.append(gb.vars.floor_change_count))
    maze = read_maze(gb)
    for button in routes_from(maze, (1, 1))[cells_of(maze, HATCH)[0]][:-1][:10]:
        before = gb.screen.background().copy()
        take_step(gb, button)
        changed = (gb.screen.background() != before).reshape(32, 16, 2).any(axis=2)
        assert sum(pairs_written) == max(pairs_written) == changed.sum()
        pairs_written.clear()
    gb.step(60)
    assert not any(pairs_written)


@pytest.mark.parametrize("level", LEVELS)
def test_the_light_reaches_the_levels_radius_with_a_dimmer_ring(playing, level):
    gb = playing(level)
    arrange(gb, HALL)
    redraw(gb)
    gb.step(1)
    screen, radius = screen_shades(gb), LEVELS[level].radius

    def shade_near(cells):
        """On the cell that many towards +x, clear of the player."""
        return np.median(screen[CAMERA[1] + 8 * cells :][:3, CAMERA[0] + 16 * cells + 6 :][:, :6])

    assert [shade_near(cells) for cells in range(4)] == [*[1] * radius, 2, *[BLACK] * (3 - radius)]


def test_the_player_stands_in_the_middle_and_faces_four_ways(playing):
    gb = playing(1)
    arrange(gb, HALL)
    redraw(gb)
    assert len({reference.player_picture(button).tobytes() for button in DIRECTIONS}) == 4
    for button in DIRECTIONS:
        take_step(gb, button)
        gb.step(1)
        expected = expected_view(gb)
        reference.paste(expected, reference.player_picture(button), CAMERA[0] - 8, CAMERA[1] - 22)
        assert np.array_equal(screen_shades(gb)[:VIEW_HEIGHT], expected)


def test_a_press_moves_the_picture_in_the_second_frame(playing):
    gb = playing(1)
    arrange(gb, HALL)
    redraw(gb)
    gb.step(1)
    still = screen_shades(gb)
    gb.hold("right")
    assert gb.run_until(lambda: (screen_shades(gb) != still).any()) == 2


def test_a_jump_is_drawn_in_an_arc(playing):
    gb = playing(1)
    arrange(gb, "##### #P#.# #####")
    redraw(gb)
    gb.press("right", "a", frames=1, then=0)
    for frame in range(1, 17):
        gb.step(1)
        picture = reference.player_picture("right", pose=int(frame < 16))
        top = CAMERA[1] - 22 - frame * (16 - frame) // 4
        assert shows(screen_shades(gb), picture, CAMERA[0] - 8, top), frame


@pytest.mark.parametrize("level", [1, 8])
def test_a_ghost_is_two_pale_objects_and_only_in_the_light(playing, level):
    gb = playing(level)
    maze = arrange(gb, HALL)
    for cell in cells_of(maze, FLOOR):
        if cell == player_cell(gb):
            continue
        place_ghosts(gb, [cell], wait_frames=255)
        gb.step(2)
        sprites = ghost_sprites(gb)
        if reference.chebyshev(cell, (4, 4)) > LEVELS[level].radius:
            assert not sprites
            continue
        px, py = reference.pixel_position((cell[0] - 4, cell[1] - 4))
        left, top = CAMERA[0] + px - 8, CAMERA[1] + py - 16
        assert sorted((each.x, each.y) for each in sprites) == [(left, top), (left + 8, top)]
        assert all(each.attributes & 0x10 for each in sprites)
        if abs(px) > 16:
            screen = screen_shades(gb)
            assert any(shows(screen, frame, left, top) for frame in reference.ghost_pictures())


def test_a_lit_ghost_off_the_screen_takes_no_objects(playing):
    gb = playing(1)
    arrange(gb, "###### #....# #....# #..P.# ###### ###.## ######")
    place_ghosts(gb, [(4, 1)], wait_frames=255)
    gb.step(1)
    ghost = gb.vars.ghosts[0].walker
    for across, objects in [(87, 2), (88, 0), (-87, 2), (-88, 0)]:
        ghost.px = across % 256
        gb.step(2)
        slots = gb.screen.oam[gb.vars.play_ghost_art_OAM :]
        assert sum(0 <= each.y < 144 for each in slots) == objects


@pytest.mark.parametrize("model", ["dmg", "cgb"])
@pytest.mark.parametrize("jumping", [False, True])
def test_a_crowd_on_one_scanline_takes_turns(playing, model, jumping):
    gb = playing(1, model)
    arrange(gb, HALL)
    gb.vars.maze[4][5] = reference.WALL
    place_ghosts(gb, [(4, 2)] * 8, wait_frames=255)
    ghosts = [ghost.walker for ghost in gb.vars.ghosts]
    places = [-68, -52, -36, -20, 20, 36, 52, 68]

    def line_up():
        player = gb.vars.player
        for ghost, across in zip(ghosts, places, strict=True):
            ghost.px = (player.px + across) % 256
            ghost.py = (player.py + 4) % 256

    gb.hook("actors_draw_ghosts", line_up)
    gb.buttons = {"right", "a"} if jumping else set()
    gb.step(1)
    missing = np.zeros(8, int)
    for _ in range(15):
        gb.step(1)
        line = CAMERA[1] - 2
        on_line = [each for each in gb.screen.sprites if each.y <= line < each.y + 16]
        assert len(on_line) >= 18
        drawn, dropped = on_line[:10], on_line[10:]
        assert all(each.slot >= gb.vars.play_ghost_art_OAM for each in dropped)
        lefts = {each.x for each in drawn if each.slot >= gb.vars.play_ghost_art_OAM}
        whole = [{CAMERA[0] + across - 8, CAMERA[0] + across} <= lefts for across in places]
        missing = np.where(whole, 0, missing + 1)
        assert missing.max() <= 2
    assert all(ghost["awake"] and cell_of(ghost["walker"]) == (4, 2) for ghost in read_ghosts(gb))


def test_the_bar_shows_every_stamina_and_its_mark_is_at_60(playing):
    gb = playing(8)
    for stamina in [*range(101), 3, 77]:
        gb.vars.stamina = stamina
        gb.vars["player.c:recovery_frames"] = 0
        gb.step(2)
        screen = screen_shades(gb)
        assert np.flatnonzero(screen[BAR_ROW, BAR_LEFT:] == 0).tolist() == list(range(stamina))
    assert np.flatnonzero(screen[MARK_ROW] == 0).tolist() == [BAR_LEFT + 60 - 1]


@pytest.mark.parametrize("level", LEVELS)
def test_the_panel_shows_the_level(playing, level):
    gb = playing(level)
    gb.step(1)
    assert gb.screen.text().split() == [str(level)]


def test_color_has_warm_light_and_cold_dark(playing):
    gb = playing(1, "cgb")
    arrange(gb, HALL)
    redraw(gb)
    gb.step(1)
    lit, dim = (gb.pixels[CAMERA[1] + 8 * n, CAMERA[0] + 16 * n].astype(int) for n in (1, 2))
    assert lit[0] > lit[2] + 100
    assert dim[2] > dim[0] + 20
