"""Both games do the same in Gambatte, which blocks the accesses that PyBoy lets through.

The engine's `frame_yield` looks at LY, and the two emulators differ by a few cycles on each
line. So loading can take a frame more in one of them. The replay therefore goes by the game's
own frames: after a load, Gambatte runs until it waits in the same call, and takes over the two
frame counters. Everything else that the game keeps, and every picture, must then be equal.
"""

from itertools import islice
from typing import NamedTuple

import numpy as np
import pytest

from gbforge.pipeline.build import build
from gbforge.testing import GameBoy
from gbforge.testing.check.player import random_buttons
from gbforge.testing.hardware import HALT
from gbforge.testing.whereabouts import running_code
from tests.gambatte import Gambatte, needs_gambatte
from tests.support import ROOT

pytestmark = needs_gambatte

WRAM = 0xC000
PLAYING = 2
GAME_FRAMES = 1200
EMPTY_SAVE = bytes(8192)
YIELD_CYCLES = 40
"""`frame_next` that comes this soon after `frame_yield` was called by it."""
SLACK_FRAMES = 10


class Step(NamedTuple):
    """One frame of the game's own, as PyBoy played it."""

    buttons: frozenset[str]
    frames: int
    loads: bool
    returns: range
    """Where in WRAM the return addresses of `vsync` and `frame_next` are at its end."""
    ram: np.ndarray
    picture: np.ndarray


def record(gb):
    """Play at random, changing the buttons only between the game's own frames."""
    yields, waits, steps = [], [], []
    ram = gb.emulator.internals.work_ram
    gb.hook("frame_yield", lambda: yields.append(gb.cycles))
    gb.hook("frame_next", lambda: waits.append(not yields or gb.cycles - yields[-1] > YIELD_CYCLES))
    for buttons in islice(random_buttons(gb, seed=2), GAME_FRAMES):
        gb.buttons = buttons
        yields.clear()
        waits.clear()
        frames = gb.run_until(lambda: any(waits) and in_vsync(gb))
        stack = running_code(gb.emulator)[1] - WRAM
        loads = bool(yields) or frames > 1
        picture = gb.pixels[..., :3] >> 3
        steps.append(
            Step(buttons, frames, loads, range(stack, stack + 4), np.array(ram[:0x2000]), picture)
        )
    return steps


def in_vsync(gb):
    return gb.rom_bytes[running_code(gb.emulator)[0] - 1 & 0xFFFF] == HALT


def offsets(info, *names):
    variables = map(info.variable, names)
    return [each.address - WRAM + n for each in variables for n in range(each.size or 2)]


def game_variables(info):
    pieces = (
        piece
        for module in info.record.modules
        if module.origin == "game"
        for piece in module.pieces
    )
    return [
        at - WRAM
        for piece in pieces
        if WRAM <= piece.start < 0xE000
        for at in range(piece.start, piece.start + piece.size)
    ]


def catch_up(strict, ram, step, state):
    """Stops with the variables different if they never become equal."""
    wanted = [*step.returns, *state]
    for _ in range(step.frames + SLACK_FRAMES):
        strict.step()
        if (ram[wanted] == step.ram[wanted]).all():
            return


@pytest.mark.parametrize("model", ["dmg", "cgb"])
@pytest.mark.parametrize("game", ["chomp", "deeper"])
def test_a_replay_reaches_the_same_state_and_picture(game, model):
    rom = build(ROOT / "rom_src" / game, ROOT / "build").rom
    with GameBoy(rom, model, battery=EMPTY_SAVE, render=True) as gb:
        steps, info = record(gb), gb.debug
    counters, state = offsets(info, "sys_time", "frame_count"), np.array(game_variables(info))
    (scene,) = offsets(info, "scene")
    assert sum(step.ram[scene] == PLAYING for step in steps) > GAME_FRAMES // 4

    pictures = 0
    with Gambatte(info.rom, model, EMPTY_SAVE) as strict:
        ram = np.frombuffer(strict.wram, np.uint8)
        for number, step in enumerate(steps):
            strict.held = step.buttons
            if step.loads:
                catch_up(strict, ram, step, state)
                ram[counters] = step.ram[counters]
            else:
                strict.step()
            different = state[ram[state] != step.ram[state]] + WRAM
            assert [hex(each) for each in different] == [], f"variables in game frame {number}"
            # While a load draws, the picture depends on where the beam was.
            if not step.loads:
                assert (strict.picture() == step.picture).all(), f"picture in game frame {number}"
                pictures += 1
    assert pictures > GAME_FRAMES * 0.9
