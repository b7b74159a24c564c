"""NAME.debug.json: what the .cdb beside a ROM leaves out, for tests, `check` and `profile`."""

import msgspec

from gbforge.project.budget import BudgetSpec
from gbforge.toolchain.program import Area, Origin


class ModuleRecord(msgspec.Struct, frozen=True):
    name: str
    origin: Origin
    source: str | None
    headers: list[str]
    """The game's, the engine's and the generated headers that it includes, at any depth."""
    pieces: list[Area]


class SceneRecord(msgspec.Struct, frozen=True):
    ids: list[int]
    """The values of the game's `scene` variable while it is shown; empty when not declared."""
    multiplex: bool
    text: dict[int, str]
    """The character that each font tile shows, by background tile number."""


class BuildRecord(msgspec.Struct, frozen=True):
    backend: str
    compiler: str
    files: dict[str, str]
    """The absolute path of each source file that the .cdb names."""
    include_folders: list[str]
    defines: dict[str, str]
    modules: list[ModuleRecord]
    areas: list[Area]
    scenes: dict[str, SceneRecord]
    budget: BudgetSpec
