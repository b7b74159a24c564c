import random

import pytest

from tests.engine.game import at, run_job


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
