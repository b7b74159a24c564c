"""The generator's checks of the two tables that users edit."""

import shutil

import pytest

from gbforge.errors import ForgeError
from gbforge.pipeline.build import build
from tests.games.deeper.driver import GAME
from tests.games.deeper.reference import ASSETS


def edited_game(folder, name, old, new):
    game = shutil.copytree(GAME, folder / "rom_src" / "deeper")
    assets = shutil.copytree(ASSETS, folder / "assets" / "deeper")
    text = (assets / name).read_text()
    assert old in text
    (assets / name).write_text(text.replace(old, new))
    return game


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
        build(edited_game(tmp_path, name, old, new))
    assert (refusal.value.path.name, refusal.value.message) == ("levels.csv", message)
