"""Reads the sheets that tiles are composed from, and numbers the tiles."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gbforge.assets.graphics import make_tiles, read_indices
from gbforge.assets.model import Asset, Context
from gbforge.errors import ForgeError

Pixels = NDArray[np.uint8]

LANTERN_PALETTE = ["#fff0c0", "#d89040", "#404868", "#000008"]
"""From warm light to cold dark. The sheets are drawn in these colours, and Color shows them."""
BLACK = 3


def read_sheet(path: Path, width: int, height: int, context: Context) -> Pixels:
    """The sheet's shades, from 0 to BLACK."""
    shades = read_indices(path, context, palettes=[LANTERN_PALETTE])
    if shades.shape != (height, width):
        raise ForgeError(
            f"the sheet is {shades.shape[1]}x{shades.shape[0]} pixels",
            path=path,
            fix=f"make it {width}x{height}",
        )
    return shades


class TileSet:
    """Gives each different tile a number, from 0."""

    def __init__(self) -> None:
        self._numbers: dict[bytes, int] = {}

    def number(self, tile: Pixels) -> int:
        return self._numbers.setdefault(tile.tobytes(), len(self._numbers))

    def numbers(self, strip: Pixels) -> list[int]:
        """Of a row of tiles."""
        return [self.number(strip[:, x : x + 8]) for x in range(0, strip.shape[1], 8)]

    def asset(self, name: str, context: Context, at_least: int = 0) -> Asset:
        tiles = np.frombuffer(b"".join(self._numbers), np.uint8).reshape(-1, 8, 8)
        tiles = np.pad(tiles, ((0, max(0, at_least - len(tiles))), (0, 0), (0, 0)))
        return make_tiles(name, tiles, context, recolor=[LANTERN_PALETTE])
