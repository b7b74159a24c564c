"""Lists the game's own sources."""

from pathlib import Path

from msgspec import Struct

from gbforge.errors import ForgeError
from gbforge.inputs import Inputs
from gbforge.pipeline.paths import WORK_SUFFIX
from gbforge.project.load import Game

TEMPLATE_SUFFIX = ".j2"


class GameSources(Struct, frozen=True):
    folders: list[Path]
    files: list[Path]
    templates: dict[str, Path]
    """By their paths below their source folder."""


def list_sources(game: Game, out: Path, inputs: Inputs) -> GameSources:
    roots = game.manifest.build.sources
    if roots is None:
        roots = [game.folder / "src"]
        if not roots[0].is_dir():
            raise ForgeError(
                "the game has no source folder",
                path=roots[0],
                fix="create it with a main.c, or list your folders in [build] sources",
            )

    def is_output(folder: Path) -> bool:
        return folder in (out, game.folder / "build") or folder.suffix == WORK_SUFFIX

    files: dict[Path, None] = {}
    templates = {}
    folders = [root if root.is_dir() else root.parent for root in roots]
    for root, folder in zip(roots, folders, strict=True):
        for path in inputs.walk(root, is_output) if root.is_dir() else [root]:
            if path.suffix == TEMPLATE_SUFFIX:
                templates[path.relative_to(folder).as_posix()] = path
            else:
                files[path] = None
    return GameSources(list(dict.fromkeys(folders)), list(files), templates)
