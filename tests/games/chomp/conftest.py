import pytest

from tests.games.chomp.stage import Stage, begin, reach_title
from tests.games.shared import built_rom


@pytest.fixture(scope="session")
def rom():
    return built_rom("chomp")


def _reach(gb, level):
    reach_title(gb)
    if level:
        begin(gb, level)


@pytest.fixture
def stage_at(console_at):
    """`stage_at(level)` is the start of that level, or the title for level 0."""
    return lambda level=1, model="dmg": Stage(console_at(_reach, level, model))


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
