import subprocess
import sys

import pytest

from gbforge.errors import ForgeError
from gbforge.pipeline.build import build
from gbforge.project.schema import schema_text
from gbforge.scaffold.copy import create_game
from gbforge.testing import GameBoy
from tests.support import BACKENDS, ROOT, run_gbforge

PLAIN_GBDK_PROGRAM = """\
#include <gb/gb.h>
#include <stdio.h>
uint8_t font, ladybird_tiles, frame_count;
void main(void) {
    ENABLE_RAM;
    *(uint8_t *)0xA000 = 77;
    printf("Hello");
    for (;;) { frame_count++; vsync(); }
}
"""


@pytest.mark.parametrize("game", ["chomp", "deeper"])
def test_a_copy_of_a_game_is_self_contained_and_builds_the_same_rom(tmp_path, game):
    create_game(tmp_path / game, game)
    assert "../" not in (tmp_path / game / "game.toml").read_text()
    original = build(ROOT / "rom_src" / game, ROOT / "build").rom
    assert build(tmp_path / game).rom.read_bytes() == original.read_bytes()
    command = [sys.executable, "-m", "pytest", "-q"]
    tests = subprocess.run(
        command, cwd=tmp_path / game, capture_output=True, text=True, check=False
    )
    assert tests.returncode == 0, tests.stdout


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_plain_gbdk_program_can_replace_the_starters_only_c_file(tmp_path, backend):
    files = create_game(tmp_path, "starter")
    assert [str(path) for path in files if path.suffix == ".c"] == ["src/main.c"]
    (tmp_path / "src/main.c").write_text(PLAIN_GBDK_PROGRAM)
    with GameBoy(build(tmp_path, backend=backend).rom) as gb:
        gb.step(60)
        assert gb.vars.frame_count > 10
        assert gb.battery[0] == 77


@pytest.mark.parametrize("mine", ["game.toml", "src/main.c", "assets"])
def test_nothing_is_written_when_anything_would_be_overwritten(tmp_path, mine):
    (tmp_path / mine).parent.mkdir(exist_ok=True)
    (tmp_path / mine).write_text("mine")
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(ForgeError, match="nothing was written"):
        create_game(tmp_path, "starter")
    assert sorted(tmp_path.rglob("*")) == before
    assert (tmp_path / mine).read_text() == "mine"


def test_the_game_is_named_after_its_folder(tmp_path):
    folder = tmp_path / 'Été "2" \\1'
    folder.mkdir()
    (folder / ".gitignore").write_text("mine")
    assert run_gbforge("new", ".", cwd=folder).returncode == 0
    manifest = (folder / "game.toml").read_text()
    assert 'name = "Été-2-1"' in manifest
    assert 'title = "ETE 2 1"' in manifest
    assert (folder / ".gitignore").read_text() == "mine"


def test_the_published_schema_is_current():
    assert (ROOT / "docs/game.schema.json").read_text() == schema_text(), (
        "run: python -m gbforge.project.schema > docs/game.schema.json"
    )
