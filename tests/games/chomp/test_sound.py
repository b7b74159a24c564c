import numpy as np
import pytest

from tests.games.chomp import spec
from tests.games.chomp.pitch import hertz, loudest


def test_the_start_tune_is_in_tune(title):
    title.gb.hold("start")
    title.gb.run_to("wait_for_start")
    title.gb.step(2)
    for note, frames in [("D5", 10), ("F#5", 10), ("A5", 5), ("G#5", 5), ("A5", 10)]:
        heard = loudest(title.gb.listen(3), above=500)
        assert heard == pytest.approx(hertz(note), rel=0.015), note
        title.gb.step(frames - 3)


def siren_range(gb):
    gb.step(60)
    heard = [loudest(gb.listen(2)) for _ in range(14)]
    return min(heard), max(heard)


def test_the_siren_rises_as_the_dots_run_out(empty):
    empty.sweep().park_player()
    for dots_left, low, high in [(129, "D4", "A4"), (60, "F4", "C5"), (3, "D5", "A5")]:
        empty.vars.dots_left = dots_left
        assert siren_range(empty.gb) == pytest.approx((hertz(low), hertz(high)), rel=0.05)


def test_pause_is_silent(stage):
    stage.gb.press("start", then=40)
    assert np.ptp(stage.gb.listen(10)) == 0


class Ear:
    def __init__(self, gb):
        self.heard = []
        names = {variable.address & 0xFFFF: variable.name for variable in gb.debug.variables}
        for function in ("song_play", "effect_play"):
            gb.hook(
                function, lambda: self.heard.append(names[gb.registers.D << 8 | gb.registers.E])
            )
        self.gb = gb

    def next(self, frames=8):
        self.gb.step(frames)
        heard, self.heard[:] = [name.split("_")[0] for name in self.heard if name[:3] != "no_"], []
        return heard


def test_every_event_has_its_sound(empty):
    empty.sweep().park_player()
    ear = Ear(empty.gb)
    assert ear.next() == ["siren"]
    for sound in ("chew", "bite"):
        empty.vars.board_cells[15 * spec.COLUMNS + 1] = empty.vars.mazes_CELL_DOT
        assert ear.next() == [sound]
    empty.vars.fruit_frames, empty.vars.score = 99, 9999
    empty.eat(empty.maze.find("F"))
    assert ear.next() == ["bonus", "snack"]
    empty.eat_pellet()
    assert ear.next() == ["pellet", "scared"]
    empty.meet(spec.PINKY)
    assert ear.next() == ["gulp", "retreat"]
    empty.thaw()
    empty.vars.lives = 1
    empty.lose_life(then=spec.GAME_OVER)
    assert ear.next() == ["death", "over"]
