import pytest

from gbforge.testing.check import hang
from gbforge.testing.check.probes import SAMPLE_FRAMES

HANG_FRAMES = SAMPLE_FRAMES + 30


@pytest.fixture(autouse=True)
def less_patience(monkeypatch):
    monkeypatch.setattr(hang, "HANG_FRAMES", HANG_FRAMES)
    monkeypatch.setattr(hang, "WORK_FRAMES", 2 * HANG_FRAMES)
