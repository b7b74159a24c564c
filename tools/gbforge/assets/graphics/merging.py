"""Numbers the tiles that a map or a sprite needs, merging equal and mirrored ones."""

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from gbforge.assets.graphics.cells import Indices, row_keys
from gbforge.assets.graphics.coloring import Painting
from gbforge.assets.graphics.data import FLIP_X, FLIP_Y
from gbforge.assets.graphics.planes import encode_tiles

FLIPS = {
    "none": (0,),
    "x": (0, FLIP_X),
    "y": (0, FLIP_Y),
    "xy": (0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y),
}
MISSING = -1


class Merged(Struct, frozen=True):
    tiles: list[bytes]
    """2bpp data: 16 bytes each, or 32 for 8x16."""
    numbers: Indices
    """For each cell, its place in `tiles`, or MISSING."""
    flags: NDArray[np.uint8]
    """For each cell, its palette and flips."""


def flipped(indices: NDArray[np.uint8], flags: int) -> NDArray[np.uint8]:
    return indices[..., :: -1 if flags & FLIP_Y else 1, :: -1 if flags & FLIP_X else 1]


def tile_keys(indices: NDArray[np.uint8]) -> list[bytes]:
    """The 2bpp data of each cell."""
    data = np.frombuffer(encode_tiles(indices), np.uint8)
    return row_keys(data.reshape(len(indices), 2 * indices.shape[1]))


def merge_tiles(
    paintings: list[Painting], wanted: NDArray[np.bool_], flip: str, known: list[bytes], grow: bool
) -> Merged:
    """Finds a tile for each `wanted` cell among `known`. With `grow`, adds those that it lacks."""
    tiles = list(known)
    number_of = {tile: number for number, tile in reversed(list(enumerate(tiles)))}
    ways = [
        (
            tile_keys(flipped(way.indices, flags)),
            (way.palette | flags).tolist(),
            way.possible.tolist(),
        )
        for way in (paintings if known else paintings[:1])
        for flags in FLIPS[flip]
    ]
    numbers = [MISSING] * len(wanted)
    best_keys, best_flags, _ = ways[0]
    chosen_flags = list(best_flags)
    for cell in np.flatnonzero(wanted).tolist():
        for keys, flags, possible in ways:
            if possible[cell] and keys[cell] in number_of:
                numbers[cell], chosen_flags[cell] = number_of[keys[cell]], flags[cell]
                break
        else:
            if grow:
                numbers[cell] = number_of[best_keys[cell]] = len(tiles)
                tiles.append(best_keys[cell])
    return Merged(tiles, np.array(numbers, np.intp), np.array(chosen_flags, np.uint8))
