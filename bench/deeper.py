"""Deeper beside the figures of the game whose rules it follows, on a DMG with sound on."""

import io
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from bench.measure import Row
from gbforge.hardware import FRAME_CYCLES
from gbforge.pipeline.build import build
from gbforge.testing import GameBoy

# The tests' own means of playing the game, which have no type annotations.
bots, driver, pace, tours = (
    import_module(f"tests.games.deeper.{name}") for name in ("bot", "driver", "pace", "tours")
)

GAME = Path(__file__).resolve().parent.parent / "rom_src/deeper"
LEVELS = range(1, 9)
RUNS = 20
TOUR_STEPS = 60
BOT_ATTEMPTS = 50
SEEDS = 0x10000


def _percent(cycles: float) -> str:
    return f"{100 * cycles / FRAME_CYCLES:.1f}%"


def _fresh_levels(gb: GameBoy, title: Any, level: int, count: int) -> Iterator[int]:
    for run in range(count):
        gb.restore(title)
        gb.vars.progress.last_seed = 1000 * level + run
        driver.start_game(gb, level)
        yield run


def _frames(gb: GameBoy, title: Any) -> Iterator[Row]:
    frames = dropped = worst = 0
    running_means = []
    for level in LEVELS:
        for gait in tours.GAITS:
            for run in _fresh_levels(gb, title, level, RUNS):
                meter = pace.meter_tour(gb, gait, TOUR_STEPS, run)
                frames += len(meter.frames)
                dropped += len(meter.dropped)
                worst = max(worst, meter.worst.busy)
                if (level, gait) == (8, "run"):
                    running_means.append(meter.mean)
    mean = sum(running_means) / RUNS
    yield Row(
        "Frames dropped walking, running and jumping on every level",
        f"{dropped} of {frames:,}",
        "6% to 25%",
        target="0",
        met=not dropped,
    )
    yield Row(
        "Worst of those frames",
        _percent(worst),
        "504%",
        f"{5.04 * FRAME_CYCLES / worst:.1f}x",
        "50% or less",
        worst <= FRAME_CYCLES / 2,
    )
    yield Row(
        "Mean CPU use, level 8, running with no rest",
        _percent(mean),
        "70%",
        f"{0.7 * FRAME_CYCLES / mean:.1f}x",
        "25% or less",
        mean <= FRAME_CYCLES / 4,
    )


def _mob(gb: GameBoy, title: Any) -> Row:
    worst = max(
        pace.meter_mob(gb, gait, 10, run).worst.busy
        for level in (6, 8)
        for gait in tours.GAITS
        for run in _fresh_levels(gb, title, level, RUNS)
    )
    return Row(
        "Worst frame with all of a level's ghosts put in the light",
        _percent(worst),
        target="50% or less",
        met=worst <= FRAME_CYCLES / 2,
    )


def _start(gb: GameBoy, title: Any) -> tuple[int, str]:
    waits = []
    for run in range(RUNS):
        gb.restore(title)
        gb.vars.progress.last_seed, gb.vars.start_level = run, 8
        waits.append(pace.frames_to_playable(gb))
    fades = 2 * gb.vars.DUSK_DARKEST * gb.vars.DUSK_SHADE_FRAMES
    return max(waits), f"{max(waits)} frames at worst, {max(waits) + fades} with fades"


def _press_to_motion(rom: Path, gb: GameBoy) -> Row:
    """In bare PyBoy, whose frames begin at line 0, as the baseline was measured."""
    from pyboy import PyBoy

    pyboy = PyBoy(io.BytesIO(rom.read_bytes()), window="null", cgb=False)
    pyboy.set_emulation_speed(0)
    pyboy.tick(200)
    pyboy.button("start", 2)
    pyboy.tick(100)
    still = np.array(pyboy.screen.ndarray)
    way_right = pyboy.memory[gb.address_of(gb.vars.maze[1]) + 2]
    pyboy.button_press("right" if way_right else "down")
    frames = 1
    while pyboy.tick() and np.array_equal(pyboy.screen.ndarray, still) and frames < 60:
        frames += 1
    pyboy.stop(save=False)
    return Row(
        "Press to visible motion", f"frame {frames}", "frame 3", "", "frame 2", met=frames <= 2
    )


def _variety(gb: GameBoy, title: Any) -> Row:
    """Level 3 has the smallest maze of those with a target."""
    gb.restore(title)
    driver.start_game(gb, 3)
    different, cells = set(), gb.vars.maze
    playing = gb.snapshot()
    for seed in range(SEEDS):
        if seed % 1024 == 0:
            gb.restore(playing)  # This keeps the console's record of calls short.
        gb.call("level_carve", seed)
        gb.call("level_populate")
        different.add(bytes(cells).replace(b"\2", b"\1"))
    return Row(
        "Different mazes of level 3 from all seeds, the hatch aside",
        f"{len(different):,}",
        "256 at most",
        target="60,000 or more",
        met=len(different) >= 60_000,
    )


def _survival(gb: GameBoy, title: Any) -> Row:
    rates = []
    for level in LEVELS:
        escapes = 0
        for _ in _fresh_levels(gb, title, level, BOT_ATTEMPTS):
            bot = bots.Bot(gb)
            bot.play_until(bot.attempts.total, 50_000)
            escapes += bot.escapes[level]
        rates.append(f"{escapes / BOT_ATTEMPTS:.0%}")
    return Row(f"The bot's survival on levels 1 to 8, {BOT_ATTEMPTS} mazes each", ", ".join(rates))


def run(scratch: Path) -> Iterator[Row]:
    rom = build(GAME, scratch).rom
    with GameBoy(rom, "dmg") as gb:
        driver.wait_until_shown(gb, driver.Scene.TITLE)
        title = gb.snapshot()
        yield from _frames(gb, title)
        yield _mob(gb, title)
        frames, wait = _start(gb, title)
        work = "START to playable, level 8, fades aside"
        yield Row(work, wait, "56 frames", f"{56 / frames:.1f}x", "12 or fewer", frames <= 12)
        yield _press_to_motion(rom, gb)
        yield _variety(gb, title)
        yield _survival(gb, title)
    with GameBoy(rom, "cgb") as gb:
        driver.wait_until_shown(gb, driver.Scene.TITLE)
        yield Row(f"{work}, on Color", _start(gb, gb.snapshot())[1])
