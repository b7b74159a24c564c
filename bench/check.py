"""What checking costs, beside the same input played unwatched."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bench.measure import Row, best_seconds
from gbforge.pipeline.build import build
from gbforge.testing import GameBoy, Recording
from gbforge.testing.check import Watch
from gbforge.testing.check.player import play_randomly

ROOT = Path(__file__).resolve().parent.parent
FRAMES = 12_000
THOROUGH_FRAMES = 2_000
TARGET_FRAMES_PER_SECOND = 2_000


def _random_game(rom: Path, frames: int) -> Recording:
    with GameBoy(rom) as gb:
        play_randomly(gb, frames, seed=2)
        return gb.recording


def _play(rom: Path, recording: Recording, folder: Path, thorough: bool | None) -> None:
    with GameBoy(rom) as gb:
        if thorough is None:
            gb.play(recording)
            return
        with Watch(gb, thorough=thorough, folder=folder):
            gb.play(recording)


def run(scratch: Path) -> Iterator[Row]:
    for game in ("chomp", "deeper"):
        rom = build(ROOT / "rom_src" / game, ROOT / "build").rom
        for thorough, frames in ((False, FRAMES), (True, THOROUGH_FRAMES)):
            recording = _random_game(rom, frames)
            bare, watched = (
                frames / best_seconds(partial(_play, rom, recording, scratch, mode), 2)
                for mode in (None, thorough)
            )
            yield Row(
                f"{game}: random play under {'a thorough' if thorough else 'a'} `Watch`",
                f"{watched:,.0f} frames/s",
                f"unwatched: {bare:,.0f} frames/s",
                f"{bare / watched:.1f}x the time",
                "" if thorough else f"{TARGET_FRAMES_PER_SECOND:,} frames/s",
                None if thorough else watched >= TARGET_FRAMES_PER_SECOND,
            )
        command = [sys.executable, "-m", "gbforge", "check", str(rom), "--evidence", str(scratch)]
        seconds = best_seconds(partial(subprocess.run, command, capture_output=True, check=True), 1)
        yield Row(f"{game}: `gbforge check`, 3,600 frames as DMG and Color", f"{seconds:.1f} s")
