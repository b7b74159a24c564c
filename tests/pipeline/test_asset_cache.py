"""Only an edited asset, and those that draw with it, are converted again."""

import random

import pytest
from PIL import Image

from gbforge.inputs import Inputs
from gbforge.pipeline import asset_cache
from gbforge.pipeline.generate import generate
from gbforge.pipeline.paths import Outputs
from gbforge.project.load import load_game
from gbforge.scaffold.copy import create_game
from tests.support import write_game

MANIFEST = """\
[tiles.world]
file = "world.png"
[maps.cave]
file = "cave.png"
tileset = "world"
[maps.title]
file = "title.png"
[tables.levels]
file = "levels.csv"
columns.speed = "uint8_t"
[scenes.play]
assets = ["title", "cave"]
"""
TILES = [bytes(random.Random(seed).choices((0, 85, 170, 255), k=64)) for seed in range(4)]


def column_of(*numbers):
    return Image.frombytes("L", (8, 8 * len(numbers)), b"".join(TILES[n] for n in numbers))


def generated(game, out):
    outputs = Outputs(out, "game")
    templates = {path.name: path for path in game.glob("src/**/*.j2")}
    names = generate(load_game(game), templates, outputs, "tools", Inputs()).files
    return {name: (outputs.generated / name).read_text() for name in names}


@pytest.fixture
def game(tmp_path):
    files = {
        "world.png": column_of(0, 1, 2),
        "cave.png": column_of(1, 0),
        "title.png": column_of(3),
        "levels.csv": "speed\n1\n",
    }
    return write_game(tmp_path / "game", files, MANIFEST)


@pytest.fixture
def work(monkeypatch):
    """The names of the assets that have been loaded, and of those rendered."""
    loaded, rendered = [], []
    load, render = asset_cache.load_declared, asset_cache.render_asset
    monkeypatch.setattr(
        asset_cache, "load_declared", lambda *given: loaded.append(given[1]) or load(*given)
    )
    monkeypatch.setattr(
        asset_cache, "render_asset", lambda it, at: rendered.append(it.name) or render(it, at)
    )
    return loaded, rendered


@pytest.mark.parametrize(
    ("edit", "loaded", "rendered"),
    [
        ({"cave.png": column_of(2, 2)}, ["cave"], ["cave"]),
        ({"world.png": column_of(2, 1, 0)}, ["world", "cave"], ["world", "cave"]),
        ({"world.png": column_of(0, 1, 2, 3)}, ["world", "cave"], ["world", "cave", "title"]),
        ({"levels.csv": "speed\n2\n"}, ["levels"], ["levels"]),
    ],
    ids=["a map", "its tile set", "a tile set that moves the title", "a table"],
)
def test_an_edit_reaches_just_what_depends_on_it(tmp_path, game, work, edit, loaded, rendered):
    before = generated(game, tmp_path / "kept")
    write_game(game, edit, MANIFEST)
    for names in work:
        names.clear()
    after = generated(game, tmp_path / "kept")
    assert work == (loaded, rendered)
    assert before != after == generated(game, tmp_path / "clean")


@pytest.mark.parametrize("setting", ['[cartridge]\ncolor = "both"', "[build]\nbank_assets = true"])
def test_a_setting_for_the_whole_game_reaches_every_asset(tmp_path, game, setting):
    before = generated(game, tmp_path / "kept")
    write_game(game, {}, MANIFEST + setting)
    assert before != generated(game, tmp_path / "kept") == generated(game, tmp_path / "clean")


def test_what_a_generator_does_to_an_asset_is_not_kept(tmp_path, game):
    for step in (10, 20):
        script = (
            f"def generate(context):\n    context.assets['levels'].data.rows[0]['speed'] += {step}"
        )
        write_game(game, {"generate.py": script}, MANIFEST + '[build]\ngenerator = "generate.py"')
        assert f"{{ {step + 1} }}" in generated(game, tmp_path / "kept")["assets/levels.c"]


def test_every_kind_of_asset_comes_back_the_same(tmp_path, work):
    game = tmp_path / "chomp"
    create_game(game, "chomp")
    first = generated(game, tmp_path / "kept")
    (tmp_path / "kept/game.build/generated.stamp").unlink()
    for entry in tmp_path.glob("kept/game.build/assets/*.rendered"):
        entry.unlink()
    work[0].clear()
    assert generated(game, tmp_path / "kept") == first
    assert work[0] == []
