"""The time that measuring a budget adds to a rebuild, and how close the stack bound is."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from unittest import mock

from bench.measure import Row, best_seconds
from gbforge.budget.measure import measure
from gbforge.hardware import WRAM
from gbforge.pipeline.build import build, measure_game
from gbforge.resources import rom_source
from gbforge.testing import GameBoy

BUTTONS = ("start", "left", "up", "a", "right", "down", "b")
PRESSES = 700


def _depth_reached(rom: Path, floor: int) -> int:
    """RAM starts as noise, so the stack has been wherever that has changed."""
    with GameBoy(rom, ram_seed=1) as gb:
        before = gb.memory[floor : WRAM.stop]
        for press in range(PRESSES):
            gb.press(BUTTONS[press % len(BUTTONS)], frames=6)
        after = gb.memory[floor : WRAM.stop]
    return len(before) - next(at for at in range(len(before)) if before[at] != after[at])


def run(scratch: Path) -> Iterator[Row]:
    for game in ("chomp", "deeper"):
        folder = rom_source(game)
        with mock.patch("gbforge.budget.measure.measure", wraps=measure) as stage:
            stack = measure_game(folder, scratch).memory["stack"]
        manifest, layout, program, memo = stage.call_args.args
        for state, kept in (("from scratch", None), ("with its call graph kept", memo)):
            seconds = best_seconds(partial(measure, manifest, layout, program, kept))
            yield Row(f"Measure the budget of {game} {state}", f"{seconds * 1000:.0f} ms")
        reached = _depth_reached(build(folder, scratch).rom, WRAM.stop - stack.capacity)
        yield Row(
            f"Stack bound of {game}",
            f"{stack.used} bytes",
            baseline=f"{reached} bytes reached in play",
            target="never below",
            met=stack.used >= reached,
        )
