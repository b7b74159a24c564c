"""The asset pipeline: whole-process conversion beside its peers, compression, and unpacking."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from PIL import Image

from bench.measure import Command, Row, peak_megabytes

BARE = "import sys, numpy, PIL.Image; numpy.asarray(PIL.Image.open(sys.argv[1]))"
GREYS = [255, 255, 255, 170, 170, 170, 85, 85, 85, 0, 0, 0]
MAX_RATIO = 1.6
MAX_MEGABYTES = 500
MAX_COMPRESSED_BYTES = 5100
UNPACKING_MAIN = """
#include <gb/gb.h>
#include <engine/zx0.h>
uint8_t buffer[4096], ready;
void main(void) {
    DISPLAY_ON;
    for (ready = 1;; vsync())
        if (ready == 2) zx0_decompress(0, buffer);
}
"""


def _image(path: Path, side: int, unique: int, mode: str = "P") -> Path:
    random = np.random.default_rng(side + unique)
    cells = side // 8
    tiles = random.integers(0, 4, (unique, 8, 8), np.uint8)
    grid = random.permutation(np.arange(cells * cells) % unique).reshape(cells, cells)
    image = Image.fromarray(tiles[grid].swapaxes(1, 2).reshape(side, side))
    image.putpalette(GREYS)
    image.convert(mode).save(path, compress_level=3)
    return path


def _run(command: Command, status: int) -> float:
    # gbforge starts NumPy without BLAS threads, so the bare process gets the same saving.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, check=False, env=environment)
    if done.returncode != status:
        raise RuntimeError(f"{command} ended with {done.returncode}: {done.stderr}")
    return time.perf_counter() - start


def _race(commands: Sequence[Command], repeats: int, status: int = 0) -> list[float]:
    """The best time of each command. They take turns, so that other load meets them alike."""
    rounds = [[_run(command, status) for command in commands] for _ in range(repeats)]
    return [min(times) for times in zip(*rounds, strict=True)]


def _gfx(scratch: Path, *arguments: str | Path) -> Command:
    return [sys.executable, "-m", "gbforge", "gfx", *arguments, "--out", scratch / "out"]


def _peer(tool: str) -> Path | None:
    home = os.environ.get("GBDK_HOME")
    return Path(home, "bin", tool) if home and Path(home, "bin", tool).exists() else None


def _large_maps(scratch: Path) -> Iterator[Row]:
    for label, mode in (("indexed", "P"), ("RGB", "RGB")):
        image = _image(scratch / f"{label}.png", 2048, 250, mode)
        commands: list[Command] = [_gfx(scratch, image, "--as", "map")]
        commands.append([sys.executable, "-c", BARE, image])
        if peer := _peer("png2asset"):
            commands.append([peer, image, "-map", "-o", scratch / "peer.c"])
        ours, bare, *theirs = _race(commands, 9)
        work, ratio = f"2048x2048 {label} map of 250 tiles to C", ours / bare
        baseline = f"bare decode {bare:.3f} s"
        yield Row(
            work, f"{ours:.3f} s", baseline, f"{ratio:.2f}x its time", "1.6x", ratio <= MAX_RATIO
        )
        for seconds in theirs:
            baseline = f"png2asset -map {seconds:.3f} s"
            yield Row(work, f"{ours:.3f} s", baseline, f"{seconds / ours:.1f}x as fast")


def _unique_tiles(scratch: Path) -> Iterator[Row]:
    small = _image(scratch / "few.png", 1024, 16384, "RGB")
    large = _image(scratch / "many.png", 2048, 65536, "RGB")
    for kind, label, status in (("tiles", "to C", 0), ("map", "refused as a map", 1)):
        commands = [_gfx(scratch, image, "--as", kind) for image in (small, large)]
        quarter, whole = _race(commands, 3, status)
        megabytes = peak_megabytes(commands[1])
        yield Row(
            f"65,536 unique RGB tiles {label}",
            f"{whole:.2f} s, {megabytes:.0f} MB",
            f"16,384 tiles {quarter:.2f} s",
            f"{whole / quarter:.1f}x the time for 4x the tiles",
            f"linear, {MAX_MEGABYTES} MB",
            whole <= 4.4 * quarter and megabytes < MAX_MEGABYTES,
        )


def _many_screens(scratch: Path) -> Iterator[Row]:
    images = [_image(scratch / f"screen{at}.png", 160, 100 + at) for at in range(50)]
    commands = [_gfx(scratch, *some, "--as", "map") for some in (images, images[:1])]
    all_of_them, one = _race(commands, 3)
    each = (all_of_them - one) / (len(images) - 1)
    work = "50 maps of 160x160 in one call"
    yield Row(work, f"{all_of_them:.2f} s", f"one map {one:.2f} s", f"{each * 1000:.1f} ms a map")


def _compression(scratch: Path) -> Iterator[Row]:
    from gbforge.assets.zx0 import encode

    if not (samples := os.environ.get("GBFORGE_SAMPLES")):
        return
    files = sorted(Path(samples).glob("tobutobugirl/*/*.2bpp"))
    size = sum(len(encode(file.read_bytes())) for file in files)
    baseline = ""
    if peer := _peer("gbcompress"):
        theirs = 0
        for file in files:
            _run([peer, file, scratch / "packed"], 0)
            theirs += (scratch / "packed").stat().st_size
        baseline = f"gbcompress {theirs:,} bytes"
    total = sum(file.stat().st_size for file in files)
    yield Row(
        f"ZX0 of Tobu Tobu Girl's {total:,} bytes of tiles",
        f"{size:,} bytes",
        baseline,
        f"{size / total:.1%} of the size",
        f"{MAX_COMPRESSED_BYTES:,} bytes",
        size <= MAX_COMPRESSED_BYTES,
    )


def _unpacking(scratch: Path) -> Iterator[Row]:
    from gbforge.assets.zx0 import encode
    from gbforge.pipeline.build import build
    from gbforge.testing import GameBoy

    if not (samples := os.environ.get("GBFORGE_SAMPLES")):
        return
    tiles = Path(samples, "tobutobugirl/bg/titlescreen.2bpp").read_bytes()
    (scratch / "unpack/src").mkdir(parents=True, exist_ok=True)
    (scratch / "unpack/game.toml").write_text('name = "unpack"')
    (scratch / "unpack/src/main.c").write_text(UNPACKING_MAIN)
    with GameBoy(build(scratch / "unpack").rom) as gb:
        gb.run_until(lambda: gb.vars.ready == 1)
        for label, destination in (("RAM", gb.vars.buffer), ("VRAM with the LCD on", 0x8000)):
            gb.call("zx0_decompress", encode(tiles), destination)
            cost = f"{gb.call_cycles / len(tiles):.0f} M-cycles a byte"
            yield Row(f"Unpack a title screen's {len(tiles):,} bytes of tiles to {label}", cost)


def run(scratch: Path) -> Iterator[Row]:
    for part in (_large_maps, _unique_tiles, _many_screens, _compression, _unpacking):
        yield from part(scratch)
