from functools import cache

import pytest

from gbforge.testing import GameBoy
from tests.games.deeper.driver import built_rom, start_game


@pytest.fixture(scope="session")
def rom():
    return built_rom()


@pytest.fixture(scope="session")
def level_starts(rom):
    @cache
    def snapshot(level, model):
        with GameBoy(rom, model) as gb:
            start_game(gb, level)
            return gb.snapshot()

    return snapshot


@pytest.fixture
def playing(gb_open, rom, level_starts):
    """`playing(level)` is a console in the first frame of that level."""

    def open_level(level=1, model="dmg"):
        gb = gb_open(rom, model=model)
        gb.restore(level_starts(level, model))
        return gb

    return open_level
