import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--soak-frames", type=int, default=8000, help="frames that the soak tests play of each game"
    )


@pytest.fixture(scope="session")
def samples():
    folder = os.environ.get("GBFORGE_SAMPLES")
    if not folder:
        pytest.skip("GBFORGE_SAMPLES is not set")
    return Path(folder)
