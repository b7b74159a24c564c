"""Long play under `Watch` and the referee, with random RAM and power cuts. See `make soak`."""

import contextlib
import random

from gbforge.debuginfo.flow import reachable
from gbforge.hardware import FRAME_CYCLES
from gbforge.testing import FrameLimitError
from gbforge.testing.check import Watch
from tests.games.chomp import spec
from tests.games.chomp.bot import Bot, Masher
from tests.games.chomp.frames import PlayMeter
from tests.games.chomp.referee import Referee
from tests.games.shared import slice_soak

LEVELS = [1, 2, 3, 4, 5, 9, 13, 21, 254]
# A record is saved in one of the next few frames that have time to spare.
UNSAVED_FRAMES = 60


def pytest_generate_tests(metafunc):
    slice_soak(metafunc, least_slices=2, most_frames=50_000)


class Session:
    def __init__(self, gb, seed):
        self.gb, self.random = gb, random.Random(seed)
        self.bot, self.masher = Bot(gb), Masher(gb, seed)
        self.boot()

    def boot(self):
        self.gb.run_to("title_run")

    def records(self):
        return self.gb.vars.high_score, self.gb.vars.best_level

    def seek_goals(self):
        scene = self.bot.act().scene
        if scene not in (spec.PLAYING, spec.READY):
            self.gb.buttons = ["start"] * (self.gb.frame // 8 % 2)

    def play(self, frames):
        act = self.random.choice([self.seek_goals] * 4 + [self.masher.act] * 2 + [self.gb.release])
        self.gb.vars.start_level = self.random.choice(LEVELS)
        for _ in range(frames):
            act()
            self.gb.step(1)

    def cut_power(self):
        saved = self.records()
        self.play(UNSAVED_FRAMES)
        self.run_into_a_save()
        newest = self.records()
        self.gb.power_cycle()
        self.boot()
        for least, loaded, most in zip(saved, self.records(), newest, strict=True):
            assert least <= loaded <= most, "a save was lost"

    def run_into_a_save(self):
        """Stops at some instruction of a save, if there is one in the next second."""
        code = sorted(reachable(self.gb.debug.rom, [self.gb.address_of("save_store")]))
        with contextlib.suppress(FrameLimitError):
            self.gb.run_to(self.random.choice(code), max_frames=60)


def test_soak(gb_open, rom, seed, frames):
    gb = gb_open(rom, model=("dmg", "cgb")[seed % 2], ram_seed=seed)
    with Watch(gb) as watch:
        referee, session = Referee(gb), Session(gb, seed)
        meter = PlayMeter(gb)
        while gb.frame < frames:
            session.play(min(session.random.randrange(200, 2500), frames - gb.frame))
            if session.random.random() < 0.25 or gb.frame >= frames:
                session.cut_power()
    assert referee.seen.total() > frames / 200
    assert watch.figures.dropped_frames == 0
    assert watch.figures.most_objects_on_a_line <= 10
    assert gb.model == "cgb" or max(frame.busy for frame in meter.frames) <= 0.4 * FRAME_CYCLES
