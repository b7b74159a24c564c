from pathlib import Path

import pytest

from gbforge.pipeline.build import build
from gbforge.testing import GameBoy

RIG = Path(__file__).parent / "rig"


@pytest.fixture(scope="session")
def rig(pytestconfig):
    return build(RIG, pytestconfig.rootpath / "build" / "tests" / "rig").rom


@pytest.fixture
def running(rig):
    """The rig in its main loop."""
    with GameBoy(rig) as gb:
        gb.run_until(lambda: gb.vars.ticks > 0)
        yield gb
