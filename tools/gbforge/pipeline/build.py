"""Builds a game. The stages are imported only when there is work for them."""

from pathlib import Path
from typing import TYPE_CHECKING

from gbforge.errors import ForgeError
from gbforge.inputs import Inputs
from gbforge.pipeline.paths import outputs_of
from gbforge.pipeline.request import Built, Request
from gbforge.project.folder import MANIFEST_NAME

if TYPE_CHECKING:
    from gbforge.budget.report import Report


def build(
    folder: Path | str,
    out: Path | str | None = None,
    backend: str | None = None,
    inputs: Inputs | None = None,
) -> Built:
    """Bring the ROM of the game at or above `folder` up to date, or raise ForgeError and remove it.

    `inputs` collects the files that the build has looked at, even if it fails.
    """
    request, inputs = Request(folder, out, backend), inputs or Inputs()
    for outputs in outputs_of(request.folder, request.out):
        if current := request.current(outputs, inputs):
            return current
    from gbforge.pipeline.stages import Stages

    return Stages(request, inputs).build()


def measure_game(
    folder: Path | str, out: Path | str | None = None, backend: str | None = None
) -> Report:
    """The game's budget, whether or not it fits. No ROM is written."""
    from gbforge.pipeline.stages import Stages

    return Stages(Request(folder, out, backend), Inputs()).measure()


def is_rom(path: Path) -> bool:
    return not path.is_dir() and path.name != MANIFEST_NAME


def rom_for(path: Path | str, out: Path | str | None = None, backend: str | None = None) -> Path:
    """`path` itself if it is a ROM, or else the up-to-date ROM of the game in that folder."""
    path = Path(path)
    if not path.exists():
        raise ForgeError(
            "no such file or folder", path=path, fix="give a game's folder or a .gb file"
        )
    return path if is_rom(path) else build(path, out, backend).rom
