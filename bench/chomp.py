"""Chomp's frames, in emulated cycles on the DMG with sound on."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from bench.measure import Row
from gbforge.hardware import FRAME_CYCLES
from gbforge.pipeline.build import build
from gbforge.testing import GameBoy
from gbforge.testing.check import Watch
from gbforge.testing.meter import Frame

GAME = Path(__file__).resolve().parent.parent / "rom_src/chomp"
LEVELS = (1, 2, 3, 4, 5, 15, 255)
FRAMES_A_LEVEL = 3000
MOST_PERCENT = 40
MOST_OBJECTS = 10


def worst_frame(work: str, frames: list[Frame]) -> Row:
    worst = max(frame.busy for frame in frames)
    mean = sum(frame.busy for frame in frames) / len(frames)
    percent = 100 * worst / FRAME_CYCLES
    return Row(
        f"Worst frame, {work}",
        f"{worst:,} M-cycles (mean {mean:,.0f})",
        f"a frame, {FRAME_CYCLES:,}",
        f"{percent:.1f}%",
        f"{MOST_PERCENT}% or less",
        percent <= MOST_PERCENT,
    )


def run(scratch: Path) -> Iterator[Row]:
    # The tests' helpers have no annotations, so they are kept from the type checker.
    stage = import_module("tests.games.chomp.stage")
    measure = import_module("tests.games.chomp.frames")
    played: list[Frame] = []
    with GameBoy(build(GAME, scratch).rom, "dmg") as gb, Watch(gb) as watch:
        stage.reach_title(gb)
        title = gb.snapshot()
        for level in LEVELS:
            stage.begin(gb, level)
            played += measure.frames_of_a_game(gb, FRAMES_A_LEVEL)
            gb.restore(title)
        stage.begin(gb)
        staged = measure.frames_of_everything_at_once(gb, phases=20)
    yield worst_frame(f"{len(played):,} frames of a bot on {len(LEVELS)} levels", played)
    yield worst_frame("staged: four ghosts decide as the player eats and gains a life", staged)
    dropped, objects = watch.figures.dropped_frames, watch.figures.most_objects_on_a_line
    yield Row("Dropped frames, loading included", f"{dropped}", target="0", met=not dropped)
    yield Row(
        "Most objects on a scanline",
        f"{objects}",
        target=f"{MOST_OBJECTS} or fewer",
        met=objects <= MOST_OBJECTS,
    )
