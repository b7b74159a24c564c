"""Small games for tests."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

ROOT = Path(__file__).resolve().parent.parent

needs_gbdk = pytest.mark.skipif(not os.environ.get("GBDK_HOME"), reason="GBDK_HOME is not set")
BACKENDS = ["sdcc", pytest.param("gbdk", marks=needs_gbdk)]

IDLE_MAIN = "#include <gb/gb.h>\nvoid main(void) { for (;;) vsync(); }\n"


def write_game(folder, files, manifest=""):
    """Write a game named `game`. `files` maps paths to text, bytes or Pillow images."""
    for name, content in {"game.toml": f'name = "game"\n{manifest}', **files}.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Image.Image):
            content.save(path)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def build_game(folder, files, manifest="", backend=None):
    """Write and build a game, and return the path of its ROM."""
    from gbforge.pipeline.build import build

    return build(write_game(folder, files, manifest), backend=backend).rom


def run_gbforge(*arguments, **options):
    """Run the command line in a process of its own."""
    command = [sys.executable, "-m", "gbforge", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)
