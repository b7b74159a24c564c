"""Builds again whenever something that the last build looked at changes."""

import sys
import time
from collections.abc import Iterator
from pathlib import Path

from gbforge.errors import ForgeError
from gbforge.inputs import Inputs, fingerprint, unchanged
from gbforge.pipeline.build import build
from gbforge.pipeline.request import Built
from gbforge.progress import announce
from gbforge.project.folder import find_game

POLL_SECONDS = 0.2


def _wait_for_change(seen: dict[str, str]) -> None:
    # A game is a few hundred files, so polling is cheap, and unlike file system events it also
    # works on network drives, in containers and for files outside the game's folder.
    while unchanged(seen):
        time.sleep(POLL_SECONDS)
    # An editor may still be writing.
    while not unchanged(seen):
        seen = {path: fingerprint(path) for path in seen}
        time.sleep(POLL_SECONDS / 4)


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
