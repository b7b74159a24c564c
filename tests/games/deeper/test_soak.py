"""Hours of play under the hardware checks, in slices that run on their own."""

import contextlib
import random

from gbforge.debuginfo.flow import reachable
from gbforge.testing import FrameLimitError
from gbforge.testing.check import Watch
from tests.games.deeper.bot import Bot
from tests.games.deeper.driver import Scene, start_game
from tests.games.deeper.invariants import FloorWatch, PaceWatch, RuleWatch
from tests.games.deeper.reference import DIRECTIONS
from tests.games.shared import slice_soak

FRAMES_BETWEEN_POWER_CUTS = 1500
LONGEST_WAIT_FOR_PLAY = 120


def pytest_generate_tests(metafunc):
    slice_soak(metafunc, least_slices=4, most_frames=20_000)


class Masher:
    """Holds random buttons for random times."""

    def __init__(self, gb, chance):
        self.gb, self.chance = gb, chance

    def act(self):
        chance = self.chance
        if chance.random() < 0.12:
            odds = {**dict.fromkeys(DIRECTIONS, 0.3), "a": 0.2, "b": 0.3, "select": 0.05}
            odds["start"] = 0.02 if self.gb.vars.scene == Scene.PLAYING else 0.3
            self.gb.buttons = {button for button, p in odds.items() if chance.random() < p}


class Session:
    def __init__(self, gb, chance):
        self.gb, self.chance = gb, chance
        self.deepest_played = 1
        self.frames_played = 0
        self._frames_loading = 0
        self._watches = []
        gb.on_frame(PaceWatch(gb))
        gb.on_frame(self._end_frame)

    def _end_frame(self):
        gb = self.gb
        scene = gb.vars.scene
        if scene == Scene.PLAYING:
            self.frames_played += 1
            self.deepest_played = max(self.deepest_played, gb.vars.level)
        self._frames_loading = self._frames_loading + 1 if scene == Scene.LOADING else 0
        assert self._frames_loading < LONGEST_WAIT_FOR_PLAY
        for watch in self._watches:
            watch()

    def play(self, frames):
        gb, chance = self.gb, self.chance
        # Drawing and comparing each frame doubles the cost, so only some stretches do.
        gb.render = False
        self._watches = [RuleWatch(gb), *([FloorWatch(gb)] if chance.random() < 0.4 else [])]
        start_game(gb, chance.randint(1, 8), delay=chance.randrange(8))
        last = gb.frame + frames
        while gb.frame < last:
            player = Bot(gb) if chance.random() < 0.5 else Masher(gb, chance)
            for _ in range(min(chance.randint(100, 600), last - gb.frame)):
                player.act()
                gb.step(1)

    def cut_power(self):
        """Half of the time in the middle of saving."""
        gb = self.gb
        self._watches = []
        gb.release()
        if self.chance.random() < 0.5:
            gb.power_cycle()
            gb.hold("start")
            self._stop_within("save_store")
        gb.power_cycle()
        gb.run_to("title_run")
        assert self.deepest_played <= gb.vars.progress.deepest_level <= 8

    def _stop_within(self, name):
        gb = self.gb
        function = gb.debug.function(name)
        code = reachable(gb.debug.rom, [function.start])
        places = sorted(at for at in code if function.start <= at < function.end)
        gb.run_to(name)
        with contextlib.suppress(FrameLimitError):
            gb.run_to(self.chance.choice(places), max_frames=1)


def test_soak(gb_open, rom, seed, frames):
    gb = gb_open(rom, model=("dmg", "cgb")[seed % 2], ram_seed=seed)
    chance = random.Random(seed)
    with Watch(gb):
        gb.run_to("title_run")
        session = Session(gb, chance)
        while gb.frame < frames:
            session.play(min(chance.randrange(2 * FRAMES_BETWEEN_POWER_CUTS), frames - gb.frame))
            session.cut_power()
    assert session.frames_played > 0
