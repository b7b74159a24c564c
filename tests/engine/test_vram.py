"""The VRAM queue."""

import random

import numpy as np
import pytest

from gbforge.testing.check import Watch
from tests.engine.game import MAP, at, run_job


def test_an_overfull_queue_loses_nothing_and_waits_for_the_lcd(either):
    source = random.Random(1).randbytes(64)
    either.vars.buffer[:64] = list(source)
    with Watch(either, thorough=True):
        run_job(either, "FLOOD")
        either.step(2)
    assert either.memory[MAP : MAP + 1024] == b"".join(source[y : y + 32] for y in range(32))


def test_random_writes_land_in_order_in_both_banks(cgb):
    choices = random.Random(2)
    maps = [cgb.screen.background().copy(), cgb.screen.background(attributes=True).copy()]
    with Watch(cgb, thorough=True):
        for _ in range(12):
            for _ in range(choices.randint(1, 40)):
                x, y, bank = choices.randrange(32), choices.randrange(4), choices.randrange(2)
                data = choices.randbytes(choices.randint(1, 32))
                cgb.call("vram_bank", bank)
                match choices.randrange(3):
                    case 0:
                        data = data[:1]
                        cgb.call("vram_put", at(x, y), data[0])
                    case 1:
                        data = data[:1] * len(data)
                        cgb.call("vram_fill", at(x, y), len(data), data[0])
                    case 2:
                        cgb.call("vram_write", at(x, y), len(data), data)
                assert not cgb.memory[0xFF4F] & 1
                maps[bank][y, (x + np.arange(len(data))) % 32] = list(data)
            cgb.call("vram_bank", 0)
            cgb.step()
            assert (cgb.screen.background() == maps[0]).all()
            assert (cgb.screen.background(attributes=True) == maps[1]).all()


@pytest.mark.parametrize("line", [60, 110])
def test_a_direct_write_follows_queued_ones_and_misses_no_frame(dmg, line):
    dmg.vars.buffer[0] = line
    with dmg.meter() as meter:
        run_job(dmg, "LATE_FILL")
        dmg.step(2)
    assert dmg.screen.background()[:3, 0].tolist() == [2, line, line]
    assert not meter.dropped
