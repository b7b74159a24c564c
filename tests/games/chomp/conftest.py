import functools

import pytest

from gbforge.pipeline.build import build
from gbforge.testing import GameBoy
from tests.games.chomp.spec import GAME
from tests.games.chomp.stage import Stage, begin, reach_title
from tests.support import ROOT


@pytest.fixture(scope="session")
def rom():
    return build(GAME, ROOT / "build").rom


@pytest.fixture(scope="session")
def snapshots(rom):
    """The title for level 0, or else the start of that level."""

    @functools.cache
    def snapshot(level, model):
        with GameBoy(rom, model) as gb:
            if level:
                gb.restore(snapshot(0, model))
                begin(gb, level)
            else:
                reach_title(gb)
            return gb.snapshot()

    return snapshot


@pytest.fixture
def stage_at(gb_open, rom, snapshots):
    def open_stage(level=1, model="dmg"):
        gb = gb_open(rom, model=model)
        gb.restore(snapshots(level, model))
        return Stage(gb)

    return open_stage


@pytest.fixture
def title(stage_at):
    return stage_at(0)


@pytest.fixture
def stage(stage_at):
    return stage_at(1)


@pytest.fixture
def empty(stage):
    """The first level without ghosts."""
    return stage.bench_ghosts()
