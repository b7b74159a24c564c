"""Errors about tiles: too many of them, or some that a tile set lacks."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from gbforge.assets.graphics.cells import Cells, Indices
from gbforge.assets.graphics.outline import outlined, place, plural
from gbforge.assets.graphics.planes import decode_tiles
from gbforge.errors import ForgeError

MAX_LISTED = 8
MAX_COMPARED = 1024
"""Comparing pairs is quadratic. An image with more tiles than this is far from fitting anyway."""


class Limit(Struct, frozen=True):
    needed: int
    room: int
    """In one VRAM bank."""
    banks: int
    base: int
    color_would_help: bool


def _pixels(tiles: Sequence[bytes]) -> NDArray[np.uint8]:
    return decode_tiles(b"".join(tiles)).reshape(len(tiles), -1)


def _similar_pairs(tiles: Sequence[bytes], rarest: Indices) -> list[tuple[int, int, int]]:
    """(pixels that differ, rarer tile, commoner tile) for each tile's best match, best first."""
    chosen = rarest[:MAX_COMPARED]
    pixels = _pixels([tiles[number] for number in chosen])
    pairs = []
    for at in range(len(chosen) - 1):
        differences = np.count_nonzero(pixels[at + 1 :] != pixels[at], axis=1)
        other = int(differences.argmin())
        pairs.append((int(differences[other]), int(chosen[at]), int(chosen[at + 1 + other])))
    return sorted(pairs)


def too_many_tiles(
    cells: Cells, tiles: Sequence[bytes], numbers: Indices, limit: Limit
) -> ForgeError:
    """`numbers` gives the position in `tiles` for each place, and is negative for none."""
    everywhere = cells.corners(np.ones(len(cells.distinct), bool))
    used, first, uses = np.unique(numbers.ravel(), return_index=True, return_counts=True)
    used, first, uses = (values[used >= 0] for values in (used, first, uses))
    corner = np.zeros((len(tiles), 2), np.intp)
    corner[used] = everywhere[first]
    by_rarity = np.argsort(uses, kind="stable")
    allowed = limit.room * limit.banks
    excess = limit.needed - allowed
    after = f" from tile number {limit.base}" * bool(limit.base)
    lines = [
        f"the image needs {limit.needed:,} tiles and the limit is {allowed}"
        f"{' in two VRAM banks' * (limit.banks == 2)}{after}: {excess:,} too many"
    ]
    pairs = _similar_pairs(tiles, used[by_rarity])
    if pairs:
        lines.append("the most similar tiles (outlined in red):")
    lines += [
        f"  {place(corner[one])} and {place(corner[other])} differ in {plural(count, 'pixel')}"
        for count, one, other in pairs[:MAX_LISTED]
    ]
    lines.append(f"the rarest tiles (in blue); {np.count_nonzero(uses == 1):,} are used only once:")
    lines.append("  " + ", ".join(place(corner[tile]) for tile in used[by_rarity[:MAX_LISTED]]))
    shown = max(excess, MAX_LISTED)
    similar = [tile for _, *both in pairs[:shown] for tile in both]
    fix = "make similar tiles equal, or replace rare ones; the file's size does not matter"
    fix += ", and a lower `base` leaves more room" * bool(limit.base)
    fix += "; art for the Game Boy Color alone may have twice the tiles" * limit.color_would_help
    return outlined(cells, lines, fix, corner[similar], corner[used[by_rarity[:shown]]])


def not_in_tileset(
    cells: Cells,
    absent: NDArray[np.bool_],
    indices: NDArray[np.uint8],
    known: Sequence[bytes],
    tileset: str,
) -> ForgeError:
    corners = cells.corners(absent)
    lines = [f"the tile set {tileset!r} lacks {plural(len(corners), 'tile')} of this image"]
    pixels = _pixels(known) if known else None
    for cell in np.flatnonzero(absent)[:MAX_LISTED]:
        line = f"  the tile at {place(cells.corners(np.arange(len(absent)) == cell)[0])}"
        if pixels is not None:
            differences = np.count_nonzero(pixels != indices[cell].ravel(), axis=1)
            nearest = differences.argmin() * cells.height // 8
            line += f" differs from tile {nearest} in {plural(differences.min(), 'pixel')}"
        lines.append(line)
    return outlined(cells, lines, "add them to the tile set, or set `extra_tiles`", corners)


def beyond_vram(cells: Cells, numbers: Indices, limit: int, tileset: str) -> ForgeError:
    """`numbers` gives each place's tile in a tile set that is too large to be loaded whole."""
    beyond = numbers.ravel() >= limit
    corners = cells.corners(np.ones(len(cells.distinct), bool))[beyond]
    line = (
        f"the tile at {place(corners[0])} is tile {numbers.ravel()[beyond][0]} of {tileset!r}, "
        f"and tile numbers end at {limit - 1}"
    )
    fix = f"move it among the tile set's first {limit} tiles, or leave out `tileset`"
    return outlined(cells, [line], fix, corners)
