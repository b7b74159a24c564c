"""The test harness beside bare PyBoy, on a light game loop, where its overhead shows most."""

import io
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from bench.measure import Row, best_seconds
from gbforge.pipeline.build import build
from gbforge.testing.coverage import Coverage
from gbforge.testing.gameboy import GameBoy

RIG = Path(__file__).resolve().parent.parent / "tests" / "testing" / "rig"
FRAMES = 2000
CALLS = 500
BOOT_ROM_FRAMES = 64
ROUNDS = 9


def _side_by_side(ours: Callable[[], object], bare: Callable[[], object]) -> tuple[float, float]:
    """Taking turns, so that both meet the same load on the machine."""
    rounds = [(best_seconds(ours, 1), best_seconds(bare, 1)) for _ in range(ROUNDS)]
    return min(each[0] for each in rounds), min(each[1] for each in rounds)


def _bare_console(image: bytes) -> Any:
    # After gbforge.testing, which has imported it without its warning about SDL.
    from pyboy import PyBoy

    pyboy = PyBoy(io.BytesIO(image), window="null", cgb=False)
    pyboy.set_emulation_speed(0)
    # The harness spares PyBoy this image's upkeep too, so only its overhead is measured.
    pyboy.screen.image.readonly = 1
    pyboy.tick(BOOT_ROM_FRAMES, False, False)
    return pyboy


def _rate_row(work: str, times: tuple[float, float], target: float | None = None) -> Row:
    ours, bare = times
    return Row(
        work,
        f"{FRAMES / ours:,.0f} frames/s",
        f"PyBoy {FRAMES / bare:,.0f}",
        f"{bare / ours:.0%}",
        f"{target:.0%}" if target else "",
        bare / ours >= target if target else None,
    )


def run(scratch: Path) -> Iterator[Row]:
    rom = build(RIG, scratch).rom
    image = rom.read_bytes()
    bare = _bare_console(image)

    def bare_frames() -> None:
        bare.tick(FRAMES, False, False)

    with GameBoy(rom) as gb:
        gb.step(10)
        yield _rate_row("gb.step", _side_by_side(lambda: gb.step(FRAMES), bare_frames), 0.9)

        splits = gb.address_of("splits")

        # A byte that counts frames, waited for in laps.
        def until() -> None:
            for _ in range(FRAMES // 250):
                goal = (gb.vars.splits + 250) % 256
                gb.run_until(lambda goal=goal: gb.vars.splits == goal)  # type: ignore[misc]

        def bare_until() -> None:
            for _ in range(FRAMES // 250):
                goal = (bare.memory[splits] + 250) % 256
                while bare.memory[splits] != goal:
                    bare.tick(1, False, False)

        yield _rate_row("gb.run_until on a variable", _side_by_side(until, bare_until), 0.7)

        calls, frames = _side_by_side(
            lambda: [gb.call("byte_word", 3, 4) for _ in range(CALLS)], bare_frames
        )
        call, frame = calls / CALLS, frames / FRAMES
        yield Row(
            "gb.call of a small function",
            f"{call * 1e6:.0f} µs",
            f"a PyBoy frame {frame * 1e6:.0f} µs",
            f"{call / frame:.1f} frames",
            "4 frames",
            call <= 4 * frame,
        )
        with gb.meter():
            yield _rate_row("With the meter", _side_by_side(lambda: gb.step(FRAMES), bare_frames))
        with gb.profile():
            yield _rate_row(
                "With the profiler", _side_by_side(lambda: gb.step(FRAMES), bare_frames)
            )
        Coverage().watch(gb)
        yield _rate_row("With coverage", _side_by_side(lambda: gb.step(FRAMES), bare_frames))

    fresh, booted = _side_by_side(
        lambda: GameBoy(rom).close(), lambda: _bare_console(image).stop(save=False)
    )
    bare.stop(save=False)
    yield Row(
        "A test's fresh console",
        f"{fresh * 1e3:.1f} ms",
        f"PyBoy, booted {booted * 1e3:.1f} ms",
        f"{booted / fresh:.1f}x",
        "4x",
        booted >= 4 * fresh,
    )
