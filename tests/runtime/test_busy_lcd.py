from pathlib import Path

import pytest

from gbforge.debuginfo.load import load_debug_info
from gbforge.testing import GameBoy
from gbforge.testing.check import Watch
from tests.gambatte import Gambatte, needs_gambatte
from tests.support import build_game


@pytest.fixture(scope="module")
def busy_rom(tmp_path_factory):
    source = Path(__file__).with_name("busy_lcd.c").read_text()
    return build_game(tmp_path_factory.mktemp("busy"), {"src/main.c": source}, backend="sdcc")


def test_interrupted_calls_lose_no_byte(busy_rom):
    with GameBoy(busy_rom) as gb:
        gb.step(600)
        assert gb.vars.rounds > 32
        assert gb.vars.interruptions > 10_000
        assert gb.vars.errors == 0


def test_no_access_falls_in_the_time_that_the_lcd_owns(busy_rom):
    with GameBoy(busy_rom) as gb, Watch(gb):
        gb.step(200)
        assert gb.vars.rounds > 10


@needs_gambatte
def test_an_emulator_that_blocks_every_late_access_loses_no_byte(busy_rom):
    labels = load_debug_info(busy_rom).labels
    with Gambatte(busy_rom.read_bytes()) as console:
        console.step(2000)
        rounds, errors = (
            int.from_bytes(console.wram[labels[name] - 0xC000 :][:2], "little")
            for name in ("_rounds", "_errors")
        )
    assert rounds > 100
    assert errors == 0
