import pytest

from gbforge.assets.model import Context


@pytest.fixture
def dmg(tmp_path):
    return Context(tmp_path, False, True, {}, tmp_path)


@pytest.fixture
def cgb(tmp_path):
    return Context(tmp_path, True, False, {}, tmp_path)


@pytest.fixture
def both(tmp_path):
    return Context(tmp_path, True, True, {}, tmp_path)
