"""Seeded random input that gets through menus and spends little time paused."""

import random
from collections.abc import Iterator
from itertools import islice

from gbforge.testing.gameboy import GameBoy
from gbforge.testing.hardware import SCX, SCY

_IDLE_FRAMES = 90
"""The opening frames have no input, as with a real player."""
_SCROLL = slice(SCY, SCX + 1)
_HOLD_FRAMES = (2, 2, 4, 8, 8, 16, 16, 32, 64)
_HORIZONTAL = ("left", "right", "right", "")
_VERTICAL = ("up", "down", "", "")
_START_WHILE_STILL, _START_WHILE_MOVING, _SELECT = 0.35, 0.03, 0.02


def play_randomly(gb: GameBoy, frames: int, seed: int) -> None:
    """Play `frames` frames. The same seed and ROM give the same input."""
    for buttons in islice(random_buttons(gb, seed), frames):
        gb.buttons = buttons
        gb.step()


def random_buttons(gb: GameBoy, seed: int) -> Iterator[frozenset[str]]:
    """The buttons to hold for each next frame. No pad can press opposite directions, nor do we."""
    chance = random.Random(seed)
    yield from [frozenset[str]()] * _IDLE_FRAMES
    motion = None
    # A menu may move too, so START comes early at least once.
    start_is_due = True
    while True:
        before, motion = motion, (bytes(gb.emulator.internals.oam), gb.memory[_SCROLL])
        start = _START_WHILE_STILL if motion == before else _START_WHILE_MOVING
        if start_is_due or chance.random() < start:
            buttons, frames, start_is_due = {"start"}, 4, False
        elif chance.random() < _SELECT:
            buttons, frames = {"select"}, 4
        else:
            buttons = {chance.choice(_HORIZONTAL), chance.choice(_VERTICAL)} - {""}
            buttons |= {name for name in "ab" if chance.random() < 0.3}
            frames = chance.choice(_HOLD_FRAMES)
        yield from [frozenset(buttons)] * frames
        if buttons & {"start", "select"} or chance.random() < 0.3:
            yield from [frozenset[str]()] * chance.choice(_HOLD_FRAMES[:6])
