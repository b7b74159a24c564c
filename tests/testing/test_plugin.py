"""The plugin as a user meets it: pytest run in a game's folder, in a process of its own."""

import re
import subprocess
import sys

import pytest
from PIL import Image

from gbforge.testing import CrashError, GameBoy
from tests.support import write_game

MAIN = """\
#include <gb/gb.h>
uint8_t pressed, crash;
void act(uint8_t keys) {
    if (crash)
        __asm__(".db 0xD3");
    if (keys & J_SELECT)
        return;
    if (keys & J_A)
        pressed = 1;
    if (keys & J_B)
        pressed = 2;
    if (keys & J_START)
        pressed = 3;
}
void main(void) {
    for (;;) {
        vsync();
        act(joypad());
    }
}
"""

TESTS = """\
import pytest
from gbforge.testing import GameBoy

def test_a(gb):
    gb.step(5)
    gb.press("a")
    assert gb.vars.pressed == 1
    gb.screen.assert_matches("golden/a.png")

@pytest.mark.gb(model="cgb", ram_seed=None)
def test_b(gb):
    assert (gb.model, gb.frame, gb.memory[0xD000]) == ("cgb", 0, 0)
    gb.step(5)
    gb.press("b")
    assert gb.vars.pressed == 2

def test_crash(gb):
    gb.vars.crash = 1
    gb.step(1000)

@pytest.mark.gb(modle="cgb")
def test_misspelt(gb):
    pass

def test_own_console(gb):
    with GameBoy(gb.rom, "cgb") as own:
        own.step(9)
        assert own.vars.pressed

@pytest.mark.gb("broken")
def test_broken(gb):
    pass

@pytest.mark.parametrize("gb", ["dmg", "cgb"], indirect=True)
def test_models(gb, gb_open, gb_module, request):
    assert gb.model == request.node.callspec.params["gb"]
    assert (gb_open(model="cgb").model, gb_module.model) == ("cgb", "dmg")
"""


def run_pytest(folder, *arguments):
    command = [sys.executable, "-m", "pytest", "-p", "no:hypothesispytest", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def test_a_run_in_a_games_folder(tmp_path):
    files = {"src/main.c": MAIN, "tests/test_game.py": TESTS, "pytest.ini": "[pytest]"}
    write_game(tmp_path, files | {"broken/game.toml": "name = 3"})
    result = run_pytest(tmp_path, "-n2", "--gb-update", "--gb-cov-lcov", "c.info")
    output = result.stdout
    assert "2 failed, 4 passed, 2 errors" in output
    assert "game.gb on cgb\n  frame 9, in " in output
    assert "did you mean 'model'?" in output
    assert "error: broken/game.toml" in output
    assert Image.open(tmp_path / "tests/golden/a.png").size == (160, 144)

    assert re.search(r"illegal opcode 0xD3\nE +frame \d+, in act \(src/main.c:5\)", output)
    assert Image.open(tmp_path / re.search(r"screenshot: (.*)", output)[1]).size == (480, 432)
    with GameBoy(tmp_path / "build/game.gb") as gb, pytest.raises(CrashError):
        gb.replay(tmp_path / re.search(r"recording: +(.*test_crash.*)", output)[1])

    # Line 7 is only a `ret nz`, which ran but was never taken.
    assert re.search(r"src/main.c +14 +12 +85.7% +7, 13\n", output)
    assert "DA:7,0\nDA:8,1\nDA:9,1\nDA:10,1\nDA:11,1\n" in (tmp_path / "c.info").read_text()

    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/unused.c").write_text("int f(void) {\n    return 1;\n}\n")
    result = run_pytest(tmp_path, "-k", "test_a", "--gb-cov-min", "src=70", "--gb-cov-min", "lib=1")
    assert result.returncode == 1
    assert "1 passed" in result.stdout
    assert "src: 71.4% of 14 lines, meets 70%" in result.stdout
    assert "lib: 0.0% of 1 lines, FAILED: it is below 1%" in result.stdout


def test_other_pytest_runs_import_next_to_nothing(tmp_path):
    (tmp_path / "test_other.py").write_text(
        "import sys\n"
        "def test():\n"
        "    loaded = {name for name in sys.modules if name.startswith(('gbforge', 'pyboy'))}\n"
        "    assert loaded == {'gbforge', 'gbforge.testing', 'gbforge.testing.plugin'}\n"
    )
    assert "1 passed" in run_pytest(tmp_path).stdout
