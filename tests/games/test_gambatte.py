"""Both games do the same in Gambatte, which blocks the accesses that PyBoy lets through.

The engine looks at LY to spread long work over frames, and the emulators differ by a few cycles
on each line, so a load can take a frame more in one of them. The replay therefore goes by the
game's own frames. After a load, Gambatte runs until it waits in the same call, and takes over the
engine's frame counters, music and random seed. The game's variables and VRAM are never
copied: they must come out equal.

A game may also put off a chore when LY is late, and now and then those few cycles decide it. So a
recording that differs is followed by another; an access that hardware loses would show in all.
"""

from collections import deque
from itertools import islice
from typing import NamedTuple

import numpy as np
import pytest

from gbforge.hardware import WRAM
from gbforge.testing import GameBoy
from gbforge.testing.check.player import random_buttons
from gbforge.testing.hardware import HALT
from gbforge.testing.whereabouts import running_code
from tests.gambatte import Gambatte, needs_gambatte
from tests.games.shared import built_rom

pytestmark = needs_gambatte

PLAYING = 2
GAME_FRAMES = 1000
SEEDS = (2, 3, 4, 5)
EMPTY_SAVE = bytes(8192)
SLACK_FRAMES = 10
CLOCKED = ("library_crt0", "runtime_crt0", "engine_frame", "engine_audio", "engine_random")
"""The modules that count frames, play by them, or are seeded from them."""
YIELDERS = ("frame_yield", "frame_flush", "show_shade")
"""The functions that wait a frame or not, depending on LY. The last is Deeper's."""


class Step(NamedTuple):
    """One frame of the game's own, as PyBoy played it."""

    buttons: frozenset[str]
    frames: int
    loads: bool
    returns: range
    """Where in `ram` the return addresses of `vsync` and `frame_next` are."""
    ram_before: np.ndarray
    """As the last of its LCD frames began."""
    ram: np.ndarray
    picture: np.ndarray


def record(gb, seed, game_frames=GAME_FRAMES):
    """Play at random, changing the buttons only between the game's own frames."""
    yields, waits, steps = [], [], []
    rams = deque(maxlen=2)
    cpu, word = gb.registers, gb.emulator.word

    def is_yielding():
        return any(top >= cpu.SP and word(top) == caller for top, caller in yields)

    def has_finished_a_frame():
        return any(waits) and gb.memory[running_code(gb.emulator)[0] - 1 & 0xFFFF] == HALT

    for name in filter(gb.debug.has_function, YIELDERS):
        gb.hook(name, lambda: yields.append((cpu.SP, word(cpu.SP))))
    gb.hook("frame_next", lambda: waits.append(not is_yielding()))
    gb.on_frame(lambda: rams.append(np.frombuffer(gb.memory[WRAM.start : WRAM.stop], np.uint8)))
    for buttons in islice(random_buttons(gb, seed), game_frames):
        gb.buttons = buttons
        yields.clear()
        waits.clear()
        frames = gb.run_until(has_finished_a_frame)
        stack = running_code(gb.emulator)[1] - WRAM.start
        loads = bool(yields) or frames > 1
        picture = gb.pixels[..., :3] >> 3
        steps.append(
            Step(buttons, frames, loads, range(stack, stack + 4), rams[0], rams[-1], picture)
        )
    return steps


def variables_of(modules):
    """The offsets in WRAM of all that the linker placed for `modules`."""
    return np.array(
        [
            piece.start - WRAM.start + offset
            for module in modules
            for piece in module.pieces
            if piece.start in WRAM and piece.name in ("_DATA", "_INITIALIZED")
            for offset in range(piece.size)
        ]
    )


def finish_load(strict, ram, step, state, frame_count):
    wanted = [*step.returns, *state]
    for _ in range(step.frames + SLACK_FRAMES):
        strict.step()
        if (ram[wanted] == step.ram[wanted]).all():
            return True
        # The next frame may be the load's last, and what that draws may depend on the count.
        ram[frame_count] = step.ram_before[frame_count]
    return False


def difference(info, rom, model, steps):
    """What first goes differently in Gambatte, or None."""
    state = variables_of(each for each in info.record.modules if each.origin == "game")
    clocks = variables_of(each for each in info.record.modules if each.name.startswith(CLOCKED))
    frame_count = info.variable("frame_count").address - WRAM.start
    with Gambatte(rom, model, EMPTY_SAVE) as strict:
        ram = np.frombuffer(strict.wram, np.uint8)
        for number, step in enumerate(steps):
            strict.held = step.buttons
            if step.loads:
                if not finish_load(strict, ram, step, state, frame_count):
                    return f"the variables after the load in game frame {number}"
                ram[clocks] = step.ram[clocks]
                continue
            strict.step()
            for offset in state[ram[state] != step.ram[state]]:
                return f"the variable at {offset + WRAM.start:#x} in game frame {number}"
            # The frame after a load still shows how far the beam had got when it ended.
            if not steps[number - 1].loads and (strict.picture() != step.picture).any():
                return f"the picture in game frame {number}"
    return None


@pytest.mark.parametrize("model", ["dmg", "cgb"])
@pytest.mark.parametrize("game", ["chomp", "deeper"])
def test_a_replay_reaches_the_same_state_and_picture(game, model):
    rom = built_rom(game)
    differences = []
    for seed in SEEDS:
        with GameBoy(rom, model, battery=EMPTY_SAVE, render=True) as gb:
            steps, info = record(gb, seed), gb.debug
        scene = info.variable("scene").address - WRAM.start
        if sum(step.ram[scene] == PLAYING and not step.loads for step in steps) < GAME_FRAMES // 5:
            differences.append("the input hardly played")
        elif found := difference(info, info.rom, model, steps):
            differences.append(found)
        else:
            break
    assert len(differences) < len(SEEDS), differences


def test_one_wrong_pixel_or_a_game_that_does_not_wait_for_the_lcd_differs():
    rom = built_rom("deeper")
    with GameBoy(rom, battery=EMPTY_SAVE, render=True) as gb:
        steps, info = record(gb, SEEDS[0], 60), gb.debug
    assert difference(info, info.rom, "dmg", steps) is None
    wait_for_stat, no_wait = bytes.fromhex("F041E602"), bytes.fromhex("F041E600")
    assert difference(info, info.rom.replace(wait_for_stat, no_wait), "dmg", steps) is not None
    last = max(n for n in range(1, len(steps)) if not (steps[n].loads or steps[n - 1].loads))
    steps[last].picture[0, 0, 0] ^= 1
    assert difference(info, info.rom, "dmg", steps) == f"the picture in game frame {last}"
