"""A file is compiled again exactly when a number that it can name has changed."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from gbforge.pipeline.build import build
from gbforge.toolchain.usage import can_be_spelt
from gbforge.toolchain.workshop import Workshop
from tests.support import BACKENDS, IDLE_MAIN, write_game

WAYS_TO_THE_COUNT = {
    "direct": "const char direct = art0_TILE_COUNT;",
    "size": "const char size = sizeof art0_tiles / 16;",
    "pasted": "#define COUNT(a) a##_TILE_COUNT\nconst char pasted = COUNT(art0);",
    "numbered": "#define JOIN(a, b, c) a##b##c\n#define OF(n) JOIN(art, n, _TILE_COUNT)\n"
    "const char numbered = OF(__COUNTER__);",
    "spliced": "const char spliced = art0_TI\\\nLE_COUNT;",
    "commented": "/*\n// */ const char commented = art0_TILE_COUNT;",
    "header": '#include "alias.h"\nconst char header = ALIAS;',
}


def tiles(count):
    pixels = random.Random(count).choices((0, 255), k=64 * count)
    return Image.frombytes("L", (8 * count, 8), bytes(pixels))


@pytest.fixture
def compiled(monkeypatch):
    """The names of the modules that the compiler has been run on."""
    names, run = [], Workshop.run

    def noting(workshop, command):
        names.extend(word.removesuffix(".c") for word in command if word.endswith(".c"))
        return run(workshop, command)

    monkeypatch.setattr(Workshop, "run", noting)
    return names


def outputs(built):
    return [built.rom.with_suffix(suffix).read_bytes() for suffix in (".gb", ".sym", ".cdb")]


@pytest.mark.parametrize("backend", BACKENDS)
def test_only_the_files_that_can_name_a_changed_number_are_compiled(tmp_path, compiled, backend):
    main = f"{IDLE_MAIN}// Not art0_TILE_COUNT.\nconst char height = art0_HEIGHT;"
    sources = WAYS_TO_THE_COUNT | {"main": main}
    files = {f"src/{name}.c": f'#include "assets/art0.h"\n{c}\n' for name, c in sources.items()}
    files |= {"src/alias.h": "#define ALIAS art0_TILE_COUNT\n", "art.png": tiles(2)}
    game = write_game(tmp_path / "game", files, '[tiles.art0]\nfile = "art.png"')
    build(game, backend=backend)
    compiled.clear()
    tiles(3).save(game / "art.png")
    again = build(game, backend=backend)
    assert sorted(compiled) == sorted([*WAYS_TO_THE_COUNT, "generated_art0"])
    assert outputs(again) == outputs(build(game, tmp_path / "clean", backend))


@pytest.mark.parametrize(
    "setting", ['defines = { COUNT = "art_TILE_COUNT" }', 'flags = ["-DCOUNT=art_TILE_COUNT"]']
)
def test_a_number_can_be_named_in_game_toml(tmp_path, setting):
    main = f'#include "assets/art.h"\n{IDLE_MAIN}const char count = COUNT;'
    manifest = f'[build]\n{setting}\n[tiles.art]\nfile = "art.png"'
    game = write_game(tmp_path, {"src/main.c": main, "art.png": tiles(2)}, manifest)
    before = build(game).rom.read_bytes()
    tiles(3).save(game / "art.png")
    assert build(game).rom.read_bytes() != before


PIECES = st.text("ab_", min_size=1, max_size=3).map(str.encode)


def joinings(name, words):
    return name in words or any(
        name[:cut] in words and joinings(name[cut:], words) for cut in range(1, len(name))
    )


@given(st.lists(PIECES, min_size=1, max_size=4).map(b"".join), st.sets(PIECES, max_size=12))
def test_a_name_can_be_spelt_if_any_words_join_to_it(name, words):
    assert can_be_spelt(name, words) == joinings(name, words)
