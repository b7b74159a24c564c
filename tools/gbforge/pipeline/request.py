"""What a build is asked for, and whether the last one has already provided it."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from gbforge.inputs import Inputs
from gbforge.pipeline.paths import Outputs
from gbforge.pipeline.state import load_stamp, save_stamp, tools_fingerprint
from gbforge.project.folder import find_game

STAMP_NAME = "rom.stamp"


class Built(NamedTuple):
    rom: Path
    compiler: str
    summary: str
    """The short table of budgets."""
    warnings: Sequence[str] = ()
    was_current: bool = False
    """Nothing had changed since the last build."""


class Request:
    def __init__(self, start: Path | str, out: Path | str | None, backend: str | None) -> None:
        self.folder = find_game(Path(start))
        self.out = Path(out).resolve() if out else self.folder / "build"
        self.backend = backend
        self.tools = tools_fingerprint()
        # All that the choice of a compiler depends on, apart from the files of those found.
        choice = [os.environ.get(name) for name in ("GBDK_HOME", "GBFORGE_CACHE")]
        choice += [backend, shutil.which("lcc"), shutil.which("sdcc")]
        self._settings = repr((self.tools, self.folder, self.out, choice))

    def current(self, outputs: Outputs, inputs: Inputs) -> Built | None:
        saved = load_stamp(outputs.work / STAMP_NAME, self._settings, inputs)
        return Built(outputs.rom, saved[0], saved[1], was_current=True) if saved else None

    def remember(self, outputs: Outputs, inputs: Inputs, built: Built) -> None:
        result = (built.compiler, built.summary)
        save_stamp(outputs.work / STAMP_NAME, self._settings, inputs.seen, result)
