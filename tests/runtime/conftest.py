import pytest

from gbforge.testing import GameBoy
from tests.runtime.rig import Probe, build_probe
from tests.support import BACKENDS


@pytest.fixture(scope="session", params=BACKENDS)
def backend(request):
    return request.param


@pytest.fixture(scope="session")
def probe_rom(backend, tmp_path_factory):
    return build_probe(tmp_path_factory.mktemp("probe"), backend)


@pytest.fixture
def probe(probe_rom):
    with GameBoy(probe_rom, model="dmg") as gb:
        yield Probe(gb)
