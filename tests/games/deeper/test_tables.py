"""The two tables that users edit."""

import numpy as np
import pytest

from gbforge.errors import ForgeError
from gbforge.pipeline.build import build
from tests.games.deeper.driver import arrange, redraw, screen_shades, start_game
from tests.games.deeper.invariants import FloorWatch
from tests.games.deeper.reference import BAR_LEFT, MARK_ROW
from tests.games.shared import copy_game, replace


def edited_game(folder, *edits):
    game, assets = copy_game("deeper", folder)
    for name, old, new in edits:
        replace(assets / name, old, new)
    return game


def test_edited_tables_change_the_game_and_keep_the_picture_right(gb_open, tmp_path):
    game = edited_game(
        tmp_path,
        ("levels.csv", "2,9,2", "2,19,0"),
        ("tuning.csv", "walk_frames,16", "walk_frames,21"),
        ("tuning.csv", "jump_frames,16", "jump_frames,8"),
        ("tuning.csv", "jump_cost,60", "jump_cost,25"),
    )
    gb = gb_open(build(game).rom)
    start_game(gb, 2)
    assert (gb.vars.maze_side, gb.vars.ghost_count) == (19, 0)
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
