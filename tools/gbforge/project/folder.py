"""Finds a game's folder, without the cost of importing what reads its game.toml."""

from pathlib import Path

from gbforge.errors import ForgeError

MANIFEST_NAME = "game.toml"


def find_game(start: Path) -> Path:
    """The nearest folder at or above `start` that has a game.toml."""
    start = start.resolve()
    if start.exists():
        for folder in (start, *start.parents):
            if (folder / MANIFEST_NAME).is_file():
                return folder
    raise ForgeError(
        f"there is no {MANIFEST_NAME} here or above" if start.exists() else "no such folder",
        path=start,
        fix="give a game's folder, or create one with `gbforge new FOLDER`",
    )
