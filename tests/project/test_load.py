import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gbforge.errors import ForgeError
from gbforge.project.folder import find_game
from gbforge.project.load import load_game
from tests.support import write_game


def refusal(folder, manifest, files=None):
    with pytest.raises(ForgeError) as caught:
        load_game(write_game(folder, files or {}, manifest))
    return caught.value


def test_an_unknown_key_gets_its_line_and_its_nearest_match(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert str(refusal(tmp_path, '[cartridge]\ntitle = "X"\nmaper = "mbc5"\n')) == (
        "game.toml:4: unknown key 'maper' in [cartridge]\n"
        '    maper = "mbc5"\n'
        "  fix: did you mean 'mapper'?"
    )


def test_a_missing_file_gets_its_path_and_its_nearest_neighbour(tmp_path):
    error = refusal(tmp_path, '[sprites.hero]\nfile = "art/hero.png"\n', {"art/Hero.png": b""})
    assert error.message == f"sprites.hero.file: there is no file {tmp_path}/art/hero.png"
    assert error.line == 3
    assert "did you mean 'Hero.png'?" in error.fix


@pytest.mark.parametrize(
    ("manifest", "line", "words"),
    [
        ('[sprite.hero]\nfile = "a"', 2, "did you mean 'sprites'?"),
        ("[tiles.wall]\n", 2, "[tiles.wall] needs the key 'file'"),
        ('[cartridge]\nmapper = "mbc2"', 3, "choose from auto, none, mbc1, mbc5"),
        ('[cartridge]\nsave_ram = "8"', 3, "remove the quotes"),
        ('[cartridge]\ntitle = "SIXTEEN LETTERS!"', 3, "length <= 15"),
        ("[cartridge]\nversion = 256", 3, "is 256: expected a whole number <= 255"),
        ('[cartridge]\nmapper = "none"\nsave_ram = 8', 4, "mapper none allows 0 KiB"),
        ('[cartridge]\ntitle = "A"\nTitle = "B"', 4, "twice"),
        ("[cartridge]\ntitle = “A”", 3, "straight quotes"),
        ('[build]\nsources = "src"', 3, "expected a list"),
        ('[build]\nflags = ["-Iinclude"]', 3, "build.include"),
        ('[build.defines]\nA = "1\\n#error"', 3, "must fit on one line"),
        ('[build.defines]\n"A B" = 1', 3, "'A B' cannot be a name"),
        ('[Cartridge]\nMapper = "none"\nSave-RAM = 8', 4, "mapper none allows 0 KiB"),
        ('[cartridge]\ntitle = "É"', 3, 'is "É": it has a character that is not allowed there'),
        ('["a (at 1"]\n["a (at 1"]', 3, "twice"),
        ('[tiles.a]\nfile = "a"\nrecolor = ["#fff"]', 4, 'tiles.a.recolor has the item "#fff"'),
        ('[tables.switch]\nfile = "a"\ncolumns.a = "bool"', 2, "'switch' is a C keyword"),
        ("[scenes.my-scene]", 2, "'my-scene' cannot be a name"),
        ('[tiles.a]\nfile = "a"\n[maps.A]\nfile = "a"', 4, "same name as [tiles.a]"),
        ("[scenes.play]\nsprites = { hero = -1 }", 3, "scenes.play.sprites.hero is -1"),
    ],
)
def test_bad_values_are_explained_at_their_line(tmp_path, manifest, line, words):
    error = refusal(tmp_path, manifest, {"a": b""})
    assert words in str(error)
    assert error.line == line


@pytest.mark.parametrize("name", ["../out", "a/b", ".hidden", ""])
def test_a_name_cannot_lead_out_of_the_output_folder(tmp_path, name):
    (tmp_path / "game.toml").write_text(f'name = "{name}"')
    with pytest.raises(ForgeError, match="name is"):
        load_game(tmp_path)


def test_a_manifest_saved_on_windows_in_any_letter_case_reads_the_same(tmp_path):
    clean = '[cartridge]\nmapper = "mbc5"\nsave_ram = 8\n[tiles.a]\nfile = "art/a.png"\n'
    expected = load_game(write_game(tmp_path, {"art/a.png": b""}, clean)).manifest
    (tmp_path / "game.toml").write_text(
        "\ufeffName = 'game'\r\n\r\n[Cartridge]\r\nMapper = 'MBC5'\r\nsave-ram = 8\r\n"
        "[tiles.a]\r\nfile = 'art\\a.png'"
    )
    assert load_game(tmp_path).manifest == expected


def test_the_nearest_game_is_found_from_below(tmp_path):
    write_game(tmp_path, {"src/deep/a.c": ""})
    assert find_game(tmp_path / "src/deep") == tmp_path
    with pytest.raises(ForgeError, match="no such folder"):
        find_game(tmp_path / "misspelt")


PIECES = st.sampled_from(
    [
        *("\n", " = ", "[", "]", "{", "}", '"', ".", ",", "1", "-1", "1.5", "true", "\\u0000"),
        *("name", "build", "sources", "scenes", "tiles", "a", "file", "budget", "1979-05-27"),
        *("\n[build]\nsources = ", "\n[tiles.a]\nfile = ", "\n[cartridge]\nsave_ram = "),
    ]
)


@given(st.lists(PIECES, max_size=8))
def test_any_text_loads_or_is_refused_clearly(tmp_path_factory, pieces):
    folder = write_game(tmp_path_factory.mktemp("fuzz"), {}, "".join(pieces))
    with contextlib.suppress(ForgeError):
        assert load_game(folder).manifest.name == "game"
