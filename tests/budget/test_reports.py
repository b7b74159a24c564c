"""Scenes, game.toml's limits and the three forms of the report."""

import json
import re

import numpy as np
import pytest
from PIL import Image

from gbforge.budget.enforce import problems
from gbforge.budget.page import render_page
from gbforge.budget.terminal import summary
from gbforge.cli import main
from tests.budget.support import measured, program

SCENE = """
[cartridge]
color = "both"
save_ram = 8
[tiles.ground]
file = "ground.png"
[sprites.hero]
file = "hero.png"
frame = [16, 16]
[scenes.play]
assets = ["ground"]
sprites = { hero = %d }
"""


def noise(width, height, shades):
    greys = np.array(shades, np.uint8)
    return Image.fromarray(np.random.default_rng(width).choice(greys, (height, width)))


def game(folder, heroes=3, budget=""):
    hero = noise(16, 16, [0, 85, 170]).convert("RGBA")
    hero.putpixel((0, 0), (0, 0, 0, 0))
    files = {"ground.png": noise(80, 112, [0, 85, 170, 255]), "hero.png": hero}
    files["src/<b>.c"] = "unsigned char __at(0xA000) saved[4];\n"
    return measured(folder, program(), SCENE % heroes + "[budget]\n" + budget, files)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("scene")


def test_a_scene_counts_tiles_palettes_and_slots(folder):
    report = game(folder)
    assert {key: usage.used for key, usage in report.scenes["play"].usages.items()} == {
        "tiles": 144,
        "background_tiles": 140,
        "sprite_tiles": 4,
        "shared_tiles": 12,
        "background_palettes": 1,
        "sprite_palettes": 1,
        "oam": 12,
    }
    assert re.search(r"VRAM tiles +144 / 384 +tiles +37% +scene play", summary(report))


def test_oam_holds_forty_objects(folder):
    assert game(folder, heroes=10).fits
    [fault] = problems(game(folder, heroes=11))
    assert fault.message == (
        "OAM in scene 'play': 44 slots, 4 over the limit of 40\n  largest: hero 44"
    )


def test_every_limit_of_game_toml_holds_to_the_unit(folder):
    report = game(folder)
    usages = report.memory | report.scenes["play"].usages
    keys = ["rom", "rom_bank_0", "wram", "stack", "hram", "save_ram", "tiles", "background_tiles"]
    keys += ["sprite_tiles", "background_palettes", "sprite_palettes", "oam"]
    assert game(folder, budget="".join(f"{key} = {usages[key].used}\n" for key in keys)).fits

    tight = game(folder, budget="".join(f"{key} = {usages[key].used - 1}\n" for key in keys))
    assert [" 1 over game.toml's budget" in it.message for it in problems(tight)] == [True] * 12


def test_the_page_is_self_contained_and_keeps_names_as_text(folder):
    page = render_page(game(folder))
    assert set(re.findall(r'(?:src|href)="(\w+):', page)) == {"data"}
    assert 'title="saved: 4 bytes at 0xA000, &lt;b&gt;.c"' in page
    assert 'title="ground: background tiles 0-139"' in page


def test_the_command_shows_a_game_that_does_not_fit(folder, capsys):
    game(folder, heroes=11)
    command = ["budget", str(folder), "--backend", "sdcc"]
    assert main([*command, "--html", str(folder / "budget.html")]) == 1
    output = capsys.readouterr()
    assert re.search(r"OAM +#{24} +44 / 40 +slots +110% +4 over", output.out)
    assert "error: OAM in scene 'play'" in output.err
    assert "game does not fit" in (folder / "budget.html").read_text()

    assert main([*command, "--json"]) == 1
    document = json.loads(capsys.readouterr().out)
    assert (document["fits"], document["scenes"]["play"]["oam"]["over"]) == (False, 4)
