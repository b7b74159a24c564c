"""The files that a build writes."""

import contextlib
import os
from pathlib import Path
from typing import NamedTuple

from gbforge.files import write_if_changed

WORK_SUFFIX = ".build"
OWNER_FILE = "game-folder"


class Outputs(NamedTuple):
    out: Path
    name: str

    def file(self, suffix: str) -> Path:
        return self.out / f"{self.name}{suffix}"

    @property
    def rom(self) -> Path:
        return self.file(".gb")

    @property
    def work(self) -> Path:
        return self.file(WORK_SUFFIX)

    @property
    def generated(self) -> Path:
        return self.work / "generated"

    def claim(self, game: Path) -> None:
        write_if_changed(self.work / OWNER_FILE, os.fsencode(game))

    def remove(self) -> None:
        """A ROM that no longer matches its sources must not be mistaken for one that does."""
        for suffix in (".gb", ".sym", ".cdb", ".debug.json"):
            self.file(suffix).unlink(missing_ok=True)


def outputs_of(game: Path, out: Path) -> list[Outputs]:
    """What earlier builds of this game wrote, found without reading its game.toml."""
    found = []
    for owner in out.glob(f"*{WORK_SUFFIX}/{OWNER_FILE}"):
        with contextlib.suppress(OSError):
            if owner.read_bytes() == os.fsencode(game):
                found.append(Outputs(out, owner.parent.stem))
    return found
