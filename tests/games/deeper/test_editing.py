"""The game changes by editing assets/ alone."""

import numpy as np
import pytest
from PIL import Image

from gbforge.errors import ForgeError
from gbforge.pipeline.build import build
from tests.games.deeper.driver import (
    Scene,
    arrange,
    read_maze,
    redraw,
    screen_shades,
    start_game,
    wait_until_shown,
)
from tests.games.deeper.invariants import FloorWatch
from tests.games.deeper.reference import ASSETS, BAR_LEFT, MARK_ROW
from tests.games.shared import copy_game, replace


def edited_game(folder, *edits):
    game, assets = copy_game("deeper", folder)
    for name, old, new in edits:
        replace(assets / name, old, new)
    return game


@pytest.fixture(scope="module")
def edited(tmp_path_factory):
    """A ROM with two levels of the smallest size, and other speeds and costs."""
    later_levels = (ASSETS / "levels.csv").read_text().split("\n", 2)[2]
    game = edited_game(
        tmp_path_factory.mktemp("edited"),
        ("levels.csv", later_levels, "2,7,0,53,72,2\n"),
        ("tuning.csv", "walk_frames,16", "walk_frames,21"),
        ("tuning.csv", "jump_frames,16", "jump_frames,8"),
        ("tuning.csv", "jump_cost,60", "jump_cost,25"),
    )
    return build(game).rom


def test_edited_tables_change_the_game_and_keep_the_picture_right(gb_open, edited):
    gb = gb_open(edited)
    start_game(gb, 2)
    assert (gb.vars.maze_side, gb.vars.ghost_count) == (7, 0)
    arrange(gb, "####### #P.#..# #.....# #######")
    redraw(gb)
    gb.on_frame(FloorWatch(gb))
    gb.hold("right")
    assert gb.run_until(lambda: gb.vars.player_x == 2) == 21
    gb.hold("a")
    assert gb.run_until(lambda: gb.vars.player_x == 4) == 8
    gb.step(1)
    assert gb.vars.stamina == 75
    assert np.flatnonzero(screen_shades(gb)[MARK_ROW] == 0).tolist() == [BAR_LEFT + 25 - 1]


def test_the_help_screen_leaves_nothing_beside_a_game_of_small_mazes(gb_open, edited):
    gb = gb_open(edited)
    wait_until_shown(gb, Scene.TITLE)
    for scene in (Scene.HELP, Scene.TITLE):
        gb.press("select")
        wait_until_shown(gb, scene)
    start_game(gb)
    assert np.count_nonzero(gb.read("maze")) == np.count_nonzero(read_maze(gb))


def test_a_sheet_with_a_frame_missing_is_refused(tmp_path):
    game, assets = copy_game("deeper", tmp_path)
    with Image.open(assets / "ghost.png") as sheet:
        sheet.crop((0, 0, 32, 16)).save(assets / "ghost.png")
    with pytest.raises(ForgeError, match=r"ghost\.png needs 3 frames"):
        build(game)


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("levels.csv", "2,9,2", "2,10,2", "level 2: maze_side is 10, and it must be odd"),
        (
            "levels.csv",
            "1,7,1",
            "1,7,5",
            "level 1: the hatch and 5 ghosts may need 6 rooms far from the start, "
            "and a maze of side 7 has 5",
        ),
        (
            "tuning.csv",
            "stagger_frames,8",
            "stagger_frames,40",
            "level 7: the last ghost would wait 258 frames, and the limit is 255",
        ),
    ],
)
def test_a_level_that_cannot_be_played_is_refused(tmp_path, name, old, new, message):
    with pytest.raises(ForgeError) as refusal:
        build(edited_game(tmp_path, (name, old, new)))
    assert (refusal.value.path.name, refusal.value.message) == ("levels.csv", message)
