import pytest

from tests.games.deeper.driver import start_game
from tests.games.shared import built_rom


@pytest.fixture(scope="session")
def rom():
    return built_rom("deeper")


@pytest.fixture
def playing(console_at):
    """`playing(level)` is a console in the first frame of that level."""
    return lambda level=1, model="dmg": console_at(start_game, level, model)
