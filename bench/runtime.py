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
        for width, height, target in ((20, 18, speedup), (1, 18, 1), (2, 2, 1)):
            work = f"`set_bkg_tiles`, {width}x{height}, {lcd}, a byte"
            size = {"width": width, "height": height}
            yield Case(work, "map", size, width * height, lcd_on, target)
    for suffix, count in (("", 1), ("", 4), ("", 16), ("_ex", 4), ("_flipx", 4), ("_flipxy", 4)):
        yield Case(f"`move_metasprite{suffix}` of {count}", f"sprites{suffix}", {"count": count})


def _cycles(rom: Path, case: Case) -> float:
    with GameBoy(rom) as gb:
        gb.run_to("main")
        gb.call("display_off", signature="void f(void)")
        gb.memory[LCDC] = 0x81 if case.lcd_on else 0x01
        gb.step(2)
        for name, value in case.values.items():
            setattr(gb.vars, name, value)
        if case.function.startswith("sprites"):
            gb.vars.metasprite[case.values["count"]].dy = METASPRITE_END
        if case.lcd_on:
            gb.call("wait_for_picture")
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
