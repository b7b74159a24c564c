"""ROMs that were built by other means, with some of their debug files."""

import shutil

import pytest

from gbforge.errors import ForgeError
from gbforge.testing import GameBoy
from tests.testing.conftest import RIG


def copy(rig, folder, *suffixes):
    for suffix in suffixes:
        shutil.copy(rig.with_suffix(suffix), folder)
    return shutil.copy(rig, folder)


def test_symbols_alone(rig, tmp_path):
    with GameBoy(copy(rig, tmp_path, ".sym")) as gb:
        gb.step(10)
        gb.press("right", frames=3)
        assert gb.vars.position == 3
        assert gb.read("score", "int32_t") == -70000
        assert gb.vars.far_table == [7, 8, 9]
        with pytest.raises(ForgeError, match="the type of byte_word is not known"):
            gb.call("byte_word", 1, 2)
        assert gb.call("byte_word", 1, 2, signature="int (unsigned char, int)") == -1
        banked = "int32_t f(uint8_t, int16_t, int32_t) BANKED"
        assert gb.call("far_sum", 0, 1, 2, signature=banked) == 10


def test_types_without_source(rig, tmp_path):
    with GameBoy(copy(rig, tmp_path, ".sym", ".cdb")) as gb:
        assert gb.vars.home == {"x": -3, "y": 4}
        assert gb.call("byte_word", 200, -1000) == 1200
        assert gb.call("word_byte", -1000, 200) == -1200
        assert gb.call("word_word_byte", 9, 5, -1) == 3
        assert gb.call("far_sum", 0, 1, 2) == 10
        with pytest.raises(ForgeError, match="not known how old_style is called"):
            gb.call("old_style", 1, 2)


def test_source_is_found_beside_the_output_folder(rig, tmp_path):
    shutil.copytree(RIG / "src", tmp_path / "src")
    (tmp_path / "obj").mkdir()
    with GameBoy(copy(rig, tmp_path / "obj", ".sym", ".cdb")) as gb:
        assert gb.vars.FRIGHTENED == 7
        assert gb.call("old_style", 1, 3) == 2


def test_no_symbols(rig, tmp_path):
    with GameBoy(copy(rig, tmp_path)) as gb, pytest.raises(ForgeError, match=r"put a \.sym"):
        gb.vars.position  # noqa: B018
