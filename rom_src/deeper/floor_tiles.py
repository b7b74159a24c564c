"""Composes every tile of the isometric floor from floor.png.

The sheet has a bright row and a dim row of three 32x24 pictures: a cell among floor, a cell among
pits with its sides hanging below it, and the hatch. A cell's top is the 32x16 diamond.

On screen each pair of tiles is crossed by one edge, so it shows a quarter of two cells. Each
quarter comes from the first or the second picture, according to what lies across that edge.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import product
from pathlib import Path

import numpy as np
from sheets import BLACK, Pixels, TileSet, read_sheet

from gbforge.assets.model import Asset, Context

CELL_WIDTH, PICTURE_HEIGHT = 32, 24
AMONG_FLOOR, AMONG_PITS, HATCH = range(3)
LEFT, RIGHT = slice(0, 16), slice(16, 32)

CHART_TILES = 140
"""The pause map borrows the floor's tiles, and covers this many when a 21x21 maze is all seen."""

_rows, _columns = np.mgrid[:16, :CELL_WIDTH]
_FROM_CENTRE = abs(_columns - 15.5) + 2 * abs(_rows - 7.5)
DIAMOND = _FROM_CENTRE < 16
INSIDE_RIM = _FROM_CENTRE < 14


class Look(IntEnum):
    DARK = 0
    PIT = 1
    DIM_FLOOR = 2
    BRIGHT_FLOOR = 3
    DIM_HATCH = 4
    BRIGHT_HATCH = 5
    PIT_UNDER_DIM = 6
    """A pit with the side of a floor cell hanging into it. Only the upper cell of a pair is one."""
    PIT_UNDER_BRIGHT = 7


HATCHES = {Look.DIM_HATCH, Look.BRIGHT_HATCH}
SOLID = {Look.DIM_FLOOR, Look.BRIGHT_FLOOR} | HATCHES
OVERHUNG = {Look.PIT_UNDER_DIM, Look.PIT_UNDER_BRIGHT}
PITS = {Look.PIT} | OVERHUNG
BRIGHT = {Look.BRIGHT_FLOOR, Look.BRIGHT_HATCH, Look.PIT_UNDER_BRIGHT}


@dataclass(frozen=True)
class FloorPairs:
    left: list[int]
    """By 8 * upper look + lower look: the pair across the lower cell's upper left edge."""
    right: list[int]
    pairs: list[tuple[int, ...]]
    """Each pair's two tiles. Pair 0 is black."""
    dim_looks: tuple[Look, ...] = (Look.PIT, Look.DIM_FLOOR, Look.DIM_HATCH)


def _picture(sheet: Pixels, look: Look, which: int) -> Pixels:
    top = 0 if look in BRIGHT else PICTURE_HEIGHT
    return sheet[top : top + PICTURE_HEIGHT, which * CELL_WIDTH : (which + 1) * CELL_WIDTH]


def _cell(sheet: Pixels, look: Look, neighbour: Look) -> Pixels:
    picture = _picture(sheet, look, AMONG_PITS if neighbour in PITS else AMONG_FLOOR)[:16]
    if look in HATCHES:
        return np.where(INSIDE_RIM, _picture(sheet, look, HATCH)[:16], picture)
    return picture


def _pair(sheet: Pixels, upper: Look, lower: Look, half: slice) -> Pixels:
    """The pixels of one `half` of the top of the lower cell."""
    other_half = RIGHT if half == LEFT else LEFT
    above = below = np.full((8, 16), BLACK, np.uint8)
    if upper in SOLID:
        above = _cell(sheet, upper, lower)[8:, other_half]
        side = _picture(sheet, upper, AMONG_PITS)[8:16, other_half]
    elif upper in OVERHUNG:
        above = side = _picture(sheet, upper, AMONG_PITS)[16:, half]
    else:
        side = below
    if lower in SOLID:
        below = _cell(sheet, lower, upper)[:8, half]
    elif lower == Look.PIT:
        below = side
    return np.where(DIAMOND[:8, half], below, above)


def _can_meet(upper: Look, lower: Look) -> bool:
    looks = {upper, lower}
    bright_beside_dark = Look.DARK in looks and looks & BRIGHT & SOLID
    return not (lower in OVERHUNG or bright_beside_dark or looks <= HATCHES)


def floor_assets(path: Path, context: Context) -> Iterator[Asset]:
    sheet = read_sheet(path, 3 * CELL_WIDTH, 2 * PICTURE_HEIGHT, context)
    tiles = TileSet()
    pairs: dict[tuple[int, ...], int] = {}

    def pair_number(upper: Look, lower: Look, half: slice) -> int:
        if not _can_meet(upper, lower):
            return 0
        return pairs.setdefault(tuple(tiles.numbers(_pair(sheet, upper, lower, half))), len(pairs))

    left, right = (
        [pair_number(upper, lower, half) for upper, lower in product(Look, Look)]
        for half in (LEFT, RIGHT)
    )
    yield tiles.asset("floor_art", context, at_least=CHART_TILES)
    yield Asset("floor_pairs", FloorPairs(left, right, list(pairs)))
