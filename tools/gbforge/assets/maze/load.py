"""Loads a [mazes] table of game.toml."""

import re
from pathlib import Path

from msgspec import Struct

from gbforge.assets.maze.autotile import choose_tiles
from gbforge.assets.maze.model import Maze
from gbforge.assets.maze.read import READERS, read_maze
from gbforge.assets.maze.validate import validate
from gbforge.assets.model import Asset, Context
from gbforge.errors import ForgeError, suggest
from gbforge.project.maze import MazeSpec

LAST_TILE = 255


class MazeSet(Struct, frozen=True):
    """The `data` of a maze asset."""

    spec: MazeSpec
    mazes: list[Maze]
    tile_palettes: bytes
    """The palette of each tile in the tile set. Empty without tiles or without colour."""

    def grids(self, maze: Maze, tile_origin: int, palette_origin: int) -> dict[str, bytes]:
        """The arrays of one byte a cell, as C stores and names them."""
        numbers = {name: number for number, name in enumerate(self.spec.kinds)}
        grids = {
            "cells": bytes([numbers[cell.name] for cell in maze.cells.values()]),
            "exits": maze.exits(),
        }
        if self.spec.tiles:
            tiles = choose_tiles(maze)
            grids["map"] = bytes(tile_origin + tile for tile in tiles)
            if self.tile_palettes:
                palettes = (palette_origin + self.tile_palettes[tile] for tile in tiles)
                grids["map_attributes"] = bytes(palettes)
        ways = [name for name, kind in self.spec.kinds.items() if kind.way]
        grids |= {f"way_to_{name}": maze.way_to(name) for name in ways}
        if self.spec.compress:
            from gbforge.assets.zx0 import compress

            return {member: compress(values) for member, values in grids.items()}
        return grids


def load_maze(name: str, spec: MazeSpec, context: Context) -> Asset:
    tile_palettes = _tile_palettes(name, spec, context)
    mazes = [read_maze(path, spec) for path in _files(spec)]
    for maze in mazes:
        validate(maze)
    return Asset(name, MazeSet(spec, mazes, tile_palettes), template="maze", tiles_from=spec.tiles)


def _natural_order(path: Path) -> list[str]:
    """level2 comes before level10."""
    return [re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.name.casefold()), path.name]


def _files(spec: MazeSpec) -> list[Path]:
    files = []
    for path in [spec.file] if spec.file else spec.files:
        if not path.is_dir():
            files.append(path)
            continue
        # Editors and file managers leave hidden files and locks beside the real ones.
        inside = [file for file in path.iterdir() if not file.name.startswith((".", "~"))]
        mazes = [file for file in inside if file.suffix.lower() in READERS]
        if not mazes:
            fix = f"add a file that ends in {', '.join(READERS)}"
            raise ForgeError("there is no maze in this folder", path=path, fix=fix)
        files += sorted(mazes, key=_natural_order)
    return files


def _tile_palettes(name: str, spec: MazeSpec, context: Context) -> bytes:
    """Also checks that the tile set has every tile of the legend."""
    if spec.tiles is None:
        return b""
    tiles = context.assets.get(spec.tiles)
    if tiles is None or tiles.vram is None or tiles.template != "tiles":
        sets = (key for key, asset in context.assets.items() if asset.template == "tiles")
        message = f"[mazes.{name}] draws with '{spec.tiles}', which is not a [tiles] asset"
        raise ForgeError(message, fix=suggest(spec.tiles, sets))
    for kind in spec.kinds.values():
        last = kind.tile + (kind.autotile or 1) - 1
        need = f"'{kind.name}' in [mazes.{name}] needs tile {last}"
        if last >= tiles.vram.tile_count:
            raise ForgeError(
                f"{need}, and '{spec.tiles}' has tiles 0 to {tiles.vram.tile_count - 1}",
                fix="add tiles to the image, or change the legend's `tile`",
            )
        if last > LAST_TILE:
            raise ForgeError(
                f"{need}, and tile numbers end at {LAST_TILE}",
                fix="move it nearer the start of the image, and change the legend's `tile`",
            )
    return bytes(tiles.data.tile_palettes) if context.color else b""
