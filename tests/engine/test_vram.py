"""The VRAM queue, and text and numbers written through it."""

import random

import numpy as np
import pytest

from gbforge.testing.check import Watch
from tests.engine.game import run_job

MAP = 0x9800


def at(x, y):
    return MAP + 32 * y + x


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


def lines(gb):
    gb.step()
    return gb.screen.text("words").rstrip().split("\n")


def test_text_wraps_folds_case_and_reads_utf8(either):
    run_job(either, "WORDS")
    either.call("text_print", at(2, 1), "Hi 2 U!\n\nÉ♥🎮é?€\tz".encode() + b"\0")
    assert lines(either) == ["", "  HI 2 U!", "", "  é♥🎮é   Z"]
    either.call("text_erase", at(3, 1), 4)
    assert lines(either)[1] == "  H    U!"


def test_text_stops_at_the_edge_of_the_map(dmg):
    run_job(dmg, "WORDS")
    dmg.call("text_print", at(30, 0), "A" * 40 + "\nB")
    assert lines(dmg) == [""]
    corner = dmg.screen.background()[:2, 30:] - dmg.vars.letters_TILE_ORIGIN
    assert corner.tolist() == [[11, 11], [12, 0]]


def test_text_brings_its_palette_unless_told_not_to(cgb):
    run_job(cgb, "WORDS")
    cgb.call("screen_fill", at(0, 0), 4, 1, 0, 7)
    cgb.call("text_print", at(0, 0), "AB")
    cgb.vars.text_attribute = 0xFF
    cgb.call("text_print", at(2, 0), "C")
    cgb.step()
    font = cgb.vars.letters_PALETTE_ORIGIN
    assert cgb.screen.background(attributes=True)[0, :4].tolist() == [font, font, 7, 7]


@pytest.mark.parametrize("zeros", [False, True])
def test_numbers_match_python(dmg, zeros):
    run_job(dmg, "WORDS")
    choices = random.Random(3)
    values = [0, 9, 10, 255, 256, 65536, 999_999, 1_000_000, 2**24, 2**32 - 1]
    for value in values + [choices.getrandbits(choices.randint(1, 32)) for _ in range(30)]:
        expected = []
        for width in range(1, 11):
            dmg.call("text_number", at(0, width - 1), width + dmg.vars.TEXT_ZEROS * zeros, value)
            expected.append(str(min(value, 10**width - 1)).rjust(width, "0" if zeros else " "))
        dmg.step()
        assert lines(dmg) == expected
