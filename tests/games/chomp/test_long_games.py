"""Whole games by buttons alone, with every ghost's every choice judged by the referee."""

import pytest

from tests.games.chomp import spec
from tests.games.chomp.bot import Bot
from tests.games.chomp.referee import Referee

MAX_FRAMES = 30_000


def test_a_bot_clears_every_maze_against_lawful_ghosts(title):
    gb = title.gb
    title.vars.best_level = len(spec.MAZES)
    start, referee, bot = gb.snapshot(), Referee(gb), Bot(gb)
    for level in range(1, len(spec.MAZES) + 1):
        gb.restore(start)
        for _ in range(level - 1):
            gb.press("right")
        while gb.vars.scene != spec.CLEARED:
            gb.press("start", then=30)
            bot.play(lambda s: s.scene in (spec.CLEARED, spec.GAME_OVER), MAX_FRAMES - gb.frame)
        assert (gb.vars.level, gb.vars.dots_left) == (level, 0)
    for name in range(4):
        assert referee.seen[name, "chase"] > 40
        assert referee.seen[name, "scatter"] > 15
    for judged in ("reversal", "random", "flight", "way home", "ghost eaten"):
        assert referee.seen[judged] > 3


def test_the_referee_notices_a_ghost_that_breaks_a_rule(title):
    gb = title.gb
    Referee(gb)
    gb.press("start")
    title.wait_for(spec.PLAYING)
    gb.vars.chasing = True
    with pytest.raises(AssertionError, match="went from"):
        gb.step(300)
