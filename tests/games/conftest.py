from functools import cache

import pytest

from gbforge.testing import GameBoy


@cache
def _snapshot(rom, model, reach, level):
    with GameBoy(rom, model) as gb:
        reach(gb, level)
        return gb.snapshot()


@pytest.fixture
def console_at(gb_open, rom):
    """Opens a console as `reach(gb, level)` leaves it. That is played only once in a session."""

    def open_console(reach, level, model):
        gb = gb_open(rom, model=model)
        gb.restore(_snapshot(rom, model, reach, level))
        return gb

    return open_console
