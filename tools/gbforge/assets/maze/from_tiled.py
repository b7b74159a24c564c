"""A Tiled map as rows of a legend's symbols."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from gbforge.assets.maze.model import BLANK, SourceRow
from gbforge.assets.tiled import read_tiled
from gbforge.errors import ForgeError
from gbforge.project.maze import MazeSpec

if TYPE_CHECKING:
    from gbforge.assets.tiled.model import Tile


def _symbol(tile: Tile | None, spec: MazeSpec) -> str:
    if tile is None:
        return BLANK
    return tile.kind if tile.kind and str(tile.id) not in spec.legend else str(tile.id)


def tiled_rows(path: Path, spec: MazeSpec) -> Iterator[SourceRow]:
    """A tile stands for its ID or its class. An object of a legend's kind replaces its cell."""
    tiled = read_tiled(path)
    grid = [[_symbol(tile, spec) for tile in row] for row in tiled.rows(spec.layer)]
    kinds = {name.casefold() for name in spec.kinds}
    for thing in (thing for layer in tiled.layers for thing in layer.objects or ()):
        if (kind := (thing.kind or thing.name).casefold()) in kinds:
            left, top, width, height = thing.box
            x, y = (left + width // 2) // tiled.tile_width, (top + height // 2) // tiled.tile_height
            if not (0 <= x < tiled.width and 0 <= y < tiled.height):
                message = f"object {thing.id} ({kind}) is outside the map"
                raise ForgeError(message, path=path, fix="move it onto a cell in Tiled")
            grid[y][x] = kind
    for symbols in grid:
        yield SourceRow(symbols, None, ",".join(symbols))
