import numpy as np
import pytest

from gbforge.testing.check import Watch
from tests.engine.game import run_job

BGP, OBP1 = 0xFF47, 0xFF49


def color_palettes(gb):
    stored = bytearray()
    for index_register in (0xFF68, 0xFF6A):
        for index in range(64):
            gb.memory[index_register] = index
            stored.append(gb.memory[index_register + 1])
    return np.frombuffer(stored, "<u2").tolist()


def test_dmg_palettes_of_the_game_fade_too(dmg):
    dmg.call("palette_set_dmg", 0b00_01_10_11, 0b11_10_00_00, 0b01_01_01_00)
    dmg.call("fade_set", 1)
    dmg.step()
    assert dmg.memory[BGP : OBP1 + 1] == bytes([0b01_10_11_11, 0b11_11_01_01, 0b10_10_10_01])


@pytest.mark.parametrize(
    ("level", "color"),
    [(0, (31, 16, 7)), (1, (24, 12, 6)), (2, (15, 8, 3)), (3, (7, 4, 1)), (4, (0, 0, 0))],
)
@pytest.mark.parametrize("palette", [5, 8 + 5])
def test_color_palettes_fade_by_quarters(cgb, level, color, palette):
    cgb.call("palette_set", palette, 1, [0, 0, 31 | 16 << 5 | 7 << 10, 0])
    cgb.call("fade_set", level)
    cgb.step()
    stored = color_palettes(cgb)[palette * 4 + 2]
    assert (stored & 31, stored >> 5 & 31, stored >> 10) == color


def test_all_palettes_arrive_when_a_handler_has_used_up_vblank(cgb):
    colors = np.random.default_rng(1).integers(0, 2**15, 64, np.uint16)
    cgb.call("fade_set", 0)
    cgb.vars.buffer[:128] = list(colors.tobytes())
    with Watch(cgb, thorough=True):
        run_job(cgb, "LATE_UPLOAD")
        cgb.step()
    assert color_palettes(cgb) == colors.tolist()
