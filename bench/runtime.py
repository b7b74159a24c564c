"""Tile, map and metasprite calls in M-cycles, with the caller's share and without interrupts."""

import os
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bench.measure import Row
from gbforge.pipeline.build import build
from gbforge.testing import GameBoy

LCDC, METASPRITE_END = 0xFF40, -128


@dataclass(frozen=True)
class Case:
    work: str
    function: str
    values: dict[str, int]
    units: int = 1
    lcd_on: bool = False
    speedup: int = 1
    """The target: at least this many times as fast, and never merely as fast."""


def _cases() -> Iterator[Case]:
    for lcd_on, lcd, speedup in ((False, "LCD off", 2), (True, "LCD on", 1)):
        for name, function, count in (
            ("set_bkg_data", "tiles", 4),
            ("set_bkg_data", "tiles", 128),
            ("set_data", "raw_tiles", 128),
        ):
            work = f"`{name}`, {count} tiles, {lcd}, a tile"
            yield Case(work, function, {"count": count}, count, lcd_on, speedup)
        for name, function, width, height, target in (
            ("set_bkg_tiles", "map", 20, 18, speedup),
            ("set_bkg_tiles", "map", 1, 18, 1),
            ("set_bkg_tiles", "map", 2, 2, 1),
            ("set_bkg_submap", "submap", 21, 1, 1),
            ("set_bkg_submap", "submap", 1, 19, 1),
            ("fill_bkg_rect", "fill", 20, 18, 1),
        ):
            work = f"`{name}`, {width}x{height}, {lcd}, a byte"
            size = {"width": width, "height": height}
            yield Case(work, function, size, width * height, lcd_on, target)
    for suffix, count in (("", 1), ("", 4), ("", 16), ("_ex", 4), ("_flipx", 4), ("_flipxy", 4)):
        yield Case(f"`move_metasprite{suffix}` of {count}", f"sprites{suffix}", {"count": count})


def _cycles(rom: Path, case: Case) -> float:
    with GameBoy(rom) as gb:
        gb.run_to("picture_begun")
        if not case.lcd_on:
            gb.memory[LCDC] = 0
        for name, value in case.values.items():
            setattr(gb.vars, name, value)
        if case.function.startswith("sprites"):
            gb.vars.metasprite[case.values["count"]].dy = METASPRITE_END
        gb.call(case.function, interrupts=False)
        return gb.call_cycles / case.units


def run(scratch: Path) -> Iterator[Row]:
    game = scratch / "runtime"
    (game / "src").mkdir(parents=True)
    (game / "game.toml").write_text('name = "calls"\n')
    shutil.copy(Path(__file__).with_suffix(".c"), game / "src")
    ours = build(game, out=scratch / "runtime-sdcc", backend="sdcc").rom
    peer = None
    if os.environ.get("GBDK_HOME"):
        peer = build(game, out=scratch / "runtime-gbdk", backend="gbdk").rom
    for case in _cases():
        cycles = _cycles(ours, case)
        if peer is None:
            yield Row(case.work, f"{cycles:.1f} M-cycles", "set GBDK_HOME to compare")
            continue
        baseline = _cycles(peer, case)
        yield Row(
            case.work,
            f"{cycles:.1f} M-cycles",
            f"GBDK: {baseline:.1f}",
            f"{baseline / cycles:.2f}x",
            "faster" if case.speedup == 1 else f"{case.speedup}x",
            baseline > cycles * case.speedup,
        )
