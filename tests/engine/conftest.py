import pytest
from filelock import FileLock

from gbforge.testing import GameBoy
from tests.engine.game import build_engine_game
from tests.support import BACKENDS


@pytest.fixture(scope="session", params=BACKENDS)
def engine_rom(request, tmp_path_factory, worker_id):
    shared = tmp_path_factory.getbasetemp()
    folder = (shared if worker_id == "master" else shared.parent) / f"engine-{request.param}"
    with FileLock(f"{folder}.lock"):
        rom = folder / "build" / "game.gb"
        return rom if rom.exists() else build_engine_game(folder, request.param)


def _started(rom, model):
    with GameBoy(rom, model=model, ram_seed=1) as gb:
        gb.run_to("frame_next")
        gb.step(2)
        yield gb


@pytest.fixture
def dmg(engine_rom):
    yield from _started(engine_rom, "dmg")


@pytest.fixture
def cgb(engine_rom):
    yield from _started(engine_rom, "cgb")


@pytest.fixture(params=["dmg", "cgb"])
def either(engine_rom, request):
    yield from _started(engine_rom, request.param)
