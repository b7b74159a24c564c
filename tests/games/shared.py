"""Builds the games, edits copies of them and divides their soaks."""

import shutil

from gbforge.pipeline.build import build
from tests.support import ROOT


def built_rom(name):
    built = build(ROOT / "rom_src" / name, ROOT / "build")
    assert not built.warnings
    return built.rom


def copy_game(name, folder):
    """Returns the copy's own folder, and that of its assets."""
    return [
        shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("build"))
        for part in (f"rom_src/{name}", f"assets/{name}")
    ]


def replace(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))


def slice_soak(metafunc, least_slices, most_frames):
    """Divides --soak-frames into tests of `seed` and `frames`, which can run side by side."""
    total = metafunc.config.getoption("--soak-frames")
    slices = max(least_slices, -(-total // most_frames))
    metafunc.parametrize(("seed", "frames"), [(seed, total // slices) for seed in range(slices)])
