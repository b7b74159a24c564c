"""Builds again whenever something that the last build looked at changes."""

import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from gbforge.errors import ForgeError
from gbforge.inputs import BY_DATE, Inputs, unchanged
from gbforge.pipeline.build import build
from gbforge.pipeline.request import Built
from gbforge.progress import announce
from gbforge.project.folder import find_game

POLL_SECONDS = 0.2


def _dates(paths: list[str]) -> list[object]:
    def date(path: str) -> object:
        try:
            stat = os.stat(path.removesuffix(BY_DATE))  # noqa: PTH116
        except OSError:
            return None
        return stat.st_ino, stat.st_size, stat.st_ctime_ns

    return [date(path) for path in paths]


def _wait_for_change(seen: dict[str, str]) -> None:
    # A game is a few hundred files, so polling is cheap, and unlike file system events it also
    # works on network drives, in containers and for files outside the game's folder.
    checked = None
    while True:
        time.sleep(POLL_SECONDS)
        dates = _dates(list(seen))
        if dates != checked and not unchanged(seen):
            break
        checked = dates
    # An editor may still be writing.
    while dates != checked:
        time.sleep(POLL_SECONDS / 4)
        checked, dates = dates, _dates(list(seen))


def watch(folder: Path, out: Path | None, backend: str | None) -> Iterator[Built]:
    """Yields each good build and prints the error of each bad one, for ever."""
    game = find_game(folder)
    paths: list[str] = []
    while True:
        inputs = Inputs()
        try:
            built = build(game, out, backend, inputs)
        except (ForgeError, OSError) as error:
            print(f"error: {error}", file=sys.stderr)
            # The build stopped early, so the cure may lie in a file that it did not reach.
            files = inputs.walk(game, lambda below: below in (out, game / "build"))
            for path in (*paths, *map(str, files)):
                inputs.note(path)
        else:
            yield built
        paths = list(inputs.seen)
        announce("Watching for changes. Ctrl-C stops.")
        _wait_for_change(inputs.seen)
