"""`gbforge build`, as a whole process, against compiling the same files one after another."""

import functools
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import msgspec
import numpy as np
from PIL import Image

from bench.measure import Command, Row, best_seconds, peak_megabytes
from gbforge.project.load import load_game
from gbforge.scaffold.copy import create_game
from gbforge.toolchain.discover import choose_backend
from gbforge.toolchain.record import BuildRecord
from gbforge.toolchain.workshop import Workshop

GAMES = ("chomp", "deeper")


def _command(game: Path, backend: str) -> Command:
    return [sys.executable, "-m", "gbforge", "build", game, "--backend", backend]


def _build(game: Path, backend: str, cache: Path | None = None) -> float:
    """Seconds."""
    environment = os.environ | ({"GBFORGE_CACHE": str(cache)} if cache else {})
    began = time.perf_counter()
    subprocess.run(_command(game, backend), stdout=subprocess.DEVNULL, env=environment, check=True)
    return time.perf_counter() - began


def _cold(game: Path, backend: str, cache: Path | None = None) -> float:
    shutil.rmtree(game / "build", ignore_errors=True)
    return _build(game, backend, cache)


def _one_after_another(game: Path, backend_name: str, scratch: Path) -> Callable[[], None]:
    """Only what is linked of the game, its assets and the engine; no conversion and no link."""
    backend = choose_backend(backend_name)
    record = msgspec.json.decode(
        next(game.glob("build/*.debug.json")).read_bytes(), type=BuildRecord
    )
    scratch.mkdir()
    workshop = Workshop(scratch, backend, game, next(game.glob("build/*.build/generated")))
    folders = [workshop.argument(Path(folder)) for folder in record.include_folders[:-1]]
    macros = [f"-D{name}={value}" for name, value in record.defines.items()]
    commands = []
    for module in record.modules:
        if module.source and module.origin != "runtime":
            source = workshop.alias(Path(module.source))
            if source.endswith(".c"):
                flags = [] if module.origin == "engine" else load_game(game).manifest.build.flags
                commands.append(backend.compile(source, "unit.s", folders, [*macros, *flags]))
                source = "unit.s"
            beside = workshop.argument(Path(module.source).parent)
            commands.append(backend.assemble(source, "unit.o", [beside, *folders]))

    # Tuning the compiler's allocator is gbforge's doing, not lcc's.
    environment = backend.environment()
    del environment["GLIBC_TUNABLES"]

    def run_all() -> None:
        for command in commands:
            subprocess.run(command, cwd=scratch, env=environment, capture_output=True, check=True)

    return run_all


def _edit_c(path: Path) -> None:
    """Adds a function, so that the object and the call graph change too."""
    path.write_text(path.read_text() + "\nchar edited(char value) { return value + 1; }\n")


def _edit_png(path: Path) -> None:
    """Swaps two tiles, which keeps the picture within every limit."""
    image = Image.open(path)
    boxes = [
        (x, y, x + 8, y + 8) for y in range(0, image.height, 8) for x in range(0, image.width, 8)
    ]
    first = image.crop(boxes[0])
    other = next(box for box in boxes if image.crop(box).tobytes() != first.tobytes())
    image.paste(image.crop(other), boxes[0])
    image.paste(first, other)
    image.save(path)


def _edit_maze(path: Path) -> None:
    path.write_text(re.sub(r"(?m)^(#\.)\.", r"\1 ", path.read_text(), count=1))


def _rebuilds(
    game: Path, backend: str, paths: list[Path], edit: Callable[[Path], None]
) -> list[float]:
    """The time after editing each file in turn."""
    times = []
    for path in paths:
        original = path.read_bytes()
        edit(path)
        times.append(_build(game, backend))
        path.write_bytes(original)
        _build(game, backend)
    return times


def _game_rows(name: str, backend: str, scratch: Path) -> Iterator[Row]:
    game = scratch / f"{name}-{backend}"
    create_game(game, name)
    _build(game, backend)
    baseline = _one_after_another(game, backend, scratch / f"serial-{name}-{backend}")
    serial_times = [best_seconds(baseline, 1)]

    def row(work: str, seconds: float, target: int | None = None, more: str = "") -> Row:
        # A shared machine's speed drifts, so each row is timed between two runs of the baseline.
        serial_times.append(best_seconds(baseline, 1))
        serial = statistics.mean(serial_times[-2:])
        ratio = serial / seconds
        return Row(
            f"{name.title()}, {backend}: {work}",
            f"{seconds:.2f} s{more}",
            f"{serial:.1f} s",
            f"{ratio:.2f}x" if ratio < 3 else f"{ratio:.1f}x",
            f"{target}x" if target else "",
            ratio >= target if target else None,
        )

    cache = scratch / f"cache-{name}-{backend}"
    (cache / "compilers").mkdir(parents=True)
    (cache / "compilers" / backend).symlink_to(choose_backend(backend).home)
    yield row("first build on a machine", _cold(game, backend, cache))
    yield row("cold build", statistics.median(_cold(game, backend) for _ in range(3)), 2)
    for what, paths, edit in (
        ("a C file", sorted(game.glob("src/**/*.c")), _edit_c),
        ("a PNG", sorted(game.glob("assets/**/*.png")), _edit_png),
        ("a maze", sorted(game.glob("assets/mazes/*")), _edit_maze),
    ):
        if times := _rebuilds(game, backend, paths, edit):
            worst = f" (worst of {len(times)}: {max(times):.2f})"
            yield row(f"after editing {what}, median", statistics.median(times), 10, worst)
    yield row("nothing changed", best_seconds(functools.partial(_build, game, backend)), 50)


def _write_synthetic_game(folder: Path, size: int) -> None:
    """`size` times 22 pictures of 4 KiB and 12 banked C files."""
    rng, pixels = random.Random(size), np.random.default_rng(size)
    (folder / "src").mkdir(parents=True)
    manifest = ['name = "large"', "[build]", "bank_assets = true"]
    for number in range(22 * size):
        shades = pixels.integers(0, 4, (120, 128), np.uint8) * 85
        Image.fromarray(shades).save(folder / f"art{number}.png")
        manifest += [f"[maps.art{number}]", f'file = "art{number}.png"']
    (folder / "game.toml").write_text("\n".join(manifest))
    parts = range(12 * size)
    for part in parts:
        shown = range(part, 22 * size, len(parts))
        lines = ["#pragma bank 255", *(f'#include "assets/art{n}.h"' for n in shown)]
        lines += [f"const uint8_t *const part{part}_art{n} = art{n}_tiles;" for n in shown]
        steps = range(8)
        for step in steps:
            lines.append(
                f"static int f{step}(int a) {{ for (char i = 0; i < {rng.randrange(2, 9)}; i++) "
                f"a += a >> {rng.randrange(1, 7)} ^ {rng.randrange(999)}; return a; }}"
            )
        lines.append(
            f"int part{part}(int a) BANKED {{ return {' + '.join(f'f{s}(a)' for s in steps)}; }}"
        )
        (folder / f"src/part{part}.c").write_text("\n".join(lines))
    declarations = "".join(f"int part{part}(int) BANKED;\n" for part in parts)
    calls = " ".join(f"part{part}(1);" for part in parts)
    (folder / "src/main.c").write_text(
        f"#include <gb/gb.h>\n{declarations}void main(void) {{ {calls} }}"
    )


def _scaling_rows(scratch: Path) -> Iterator[Row]:
    figures = []
    for size in (1, 10):
        game = scratch / f"size{size}"
        _write_synthetic_game(game, size)
        memory = peak_megabytes(_command(game, "sdcc"))
        figures.append(
            {
                "cold build": _cold(game, "sdcc"),
                "after editing a C file": min(
                    _rebuilds(game, "sdcc", sorted(game.glob("src/part[123].c")), _edit_c)
                ),
                "after editing a PNG": min(
                    _rebuilds(game, "sdcc", sorted(game.glob("art[123].png")), _edit_png)
                ),
                "nothing changed": best_seconds(functools.partial(_build, game, "sdcc")),
                "peak memory": memory,
            }
        )
    kib = (game / "build/large.gb").stat().st_size // 1024
    for work, small in figures[0].items():
        large, unit = figures[1][work], "{:.0f} MB" if "memory" in work else "{:.2f} s"
        yield Row(
            f"{kib:,} KiB, 220 maps, 121 C files: {work}",
            unit.format(large),
            f"{unit.format(small)} at a tenth",
            f"{large / small:.1f}x",
            "at most 10x",
            large / small <= 10,
        )


def run(scratch: Path) -> Iterator[Row]:
    for backend in ("sdcc", "gbdk") if os.environ.get("GBDK_HOME") else ("sdcc",):
        for name in GAMES:
            yield from _game_rows(name, backend, scratch)
    yield from _scaling_rows(scratch)
