"""Chooses palettes for a picture that declares none."""

from collections.abc import Sequence
from itertools import combinations, pairwise

import numpy as np
from numpy.typing import NDArray

from gbforge.assets.graphics import explain
from gbforge.assets.graphics.cells import number_distinct, row_keys
from gbforge.assets.graphics.colors import (
    CLEAR,
    MAX_COLORS,
    SAME_DISTANCE,
    Color,
    Slots,
    darkness,
    distance,
    light_first,
    natural_shades,
    rgb555,
)
from gbforge.assets.graphics.inks import Inks
from gbforge.assets.graphics.packing import MAX_SETS, pack

ColorSet = tuple[Color, ...]
"""Colours that share a palette, sorted by `light_first`."""
Placed = frozenset[tuple[int, Color]]
"""Colours, each with its index."""


def _sorted(colors: Sequence[Color], sprite: bool) -> ColorSet:
    return tuple(sorted({*colors, *([CLEAR] if sprite else [])}, key=light_first))


def _slots(placed: Placed) -> Slots:
    return tuple(dict(placed).get(index) for index in range(4))


def _natural(colors: ColorSet) -> Placed:
    return frozenset(zip(natural_shades(colors), colors, strict=True))


def _check_told_apart(inks: Inks, colors: ColorSet) -> None:
    """A stray near-copy of a colour would otherwise take a shade, and show as speckles."""
    for one, other in combinations((color for color in colors if color != CLEAR), 2):
        if rgb555(one) == rgb555(other) or distance(one, other) <= SAME_DISTANCE:
            raise explain.indistinguishable(inks, one, other)


def without_blank_cells(inks: Inks) -> Inks:
    """Whole cells left unpainted in a four-colour background take index 0, its lightest colour.

    Transparency beside a colour in one cell is part of the drawing, and so counts as a colour.
    """
    if not inks.has_clear or len(inks.colors) != 5:
        return inks
    clear = inks.labels == 0
    if (clear.any(axis=(1, 2)) != clear.all(axis=(1, 2))).any():
        return inks
    opaque = inks.colors[1:].tolist()
    return inks.replaced(np.array([min(opaque, key=light_first), *opaque]))


def single_palette(inks: Inks, sprite: bool) -> Slots:
    if len(inks.colors) + (sprite and not inks.has_clear) > 4:
        raise explain.too_many_colors(inks, sprite)
    colors = _sorted(inks.colors.tolist(), sprite)
    _check_told_apart(inks, colors)
    return _slots(_natural(colors))


def colors_per_cell(inks: Inks, sprite: bool) -> NDArray[np.intp]:
    """How many palette entries each distinct cell needs."""
    ordered = np.sort(inks.labels.reshape(len(inks.labels), -1), axis=1)
    counts: NDArray[np.intp] = 1 + (ordered[:, 1:] != ordered[:, :-1]).sum(axis=1)
    return counts + (inks.colors[ordered[:, 0]] != CLEAR) if sprite else counts


def _cell_sets(inks: Inks, sprite: bool) -> tuple[list[ColorSet], NDArray[np.intp]]:
    """The distinct colour sets in first-seen order, and each cell's number among them."""
    crowded = colors_per_cell(inks, sprite) > 4
    if crowded.any():
        raise explain.crowded_cells(inks, crowded, sprite)
    if len(inks.colors) > MAX_COLORS:
        raise explain.too_many_palettes(inks, [], None)
    bits = np.uint32(1) << np.arange(len(inks.colors), dtype=np.uint32)
    masks = np.bitwise_or.reduce(bits[inks.labels], axis=(1, 2))
    keys, ids = number_distinct(row_keys(masks))
    members = np.frombuffer(b"".join(keys), np.uint32)[:, None] & bits != 0
    return [_sorted(inks.colors[row].tolist(), sprite) for row in members], ids


def _steady_shades(sets: Sequence[ColorSet]) -> list[Placed]:
    """Indices for each set that give a colour one shade everywhere, if its company allows.

    The original Game Boy shows the indices, so a colour with two would have seams at tile edges.
    """
    steps = {pair for colors in sets for pair in pairwise(colors)}
    colors = sorted({color for colors in sets for color in colors}, key=light_first)
    darkest: dict[Color, int] = {}
    for color in reversed(colors):
        darkest[color] = min([3, *(darkest[after] - 1 for at, after in steps if at == color)])
    if min(darkest.values()) < 0:
        return [_natural(colors) for colors in sets]
    shade: dict[Color, int] = {}
    for color in colors:
        lightest = max([0, *(shade[before] + 1 for before, at in steps if at == color)])
        wanted = 0 if color == CLEAR else round(darkness(color))
        shade[color] = min(max(wanted, lightest), darkest[color])
    return [frozenset((shade[color], color) for color in colors) for colors in sets]


def _pack_keeping_shades(sets: Sequence[ColorSet]) -> list[Placed]:
    placed = _steady_shades(sets)
    items = sorted(frozenset().union(*placed))
    bit = {item: 1 << at for at, item in enumerate(items)}
    by_index = [sum(bit[item] for item in items if item[0] == index) for index in range(4)]
    packed = pack(
        (sum(bit[item] for item in one) for one in placed),
        lambda mask: all((mask & same).bit_count() <= 1 for same in by_index),
    )
    return [frozenset(item for item in items if mask & bit[item]) for mask in packed]


def _pack_tightly(sets: Sequence[ColorSet]) -> list[Placed]:
    colors = sorted({color for one in sets for color in one}, key=light_first)
    bit = {color: 1 << at for at, color in enumerate(colors)}
    packed = pack((sum(bit[c] for c in one) for one in sets), lambda mask: mask.bit_count() <= 4)
    return [_natural(tuple(c for c in colors if mask & bit[c])) for mask in packed]


def color_palettes(inks: Inks, sprite: bool, dmg: bool) -> list[Slots]:
    """The fewest palettes, in the order in which the picture first needs them.

    With `dmg`, the fewest that also keep each colour near its natural shade, if eight will do.
    """
    sets, ids = _cell_sets(inks, sprite)
    if len(sets) > MAX_SETS:
        raise explain.too_many_palettes(inks, sets, ids)
    for colors in sets:
        _check_told_apart(inks, colors)
    if len(_sorted(inks.colors.tolist(), sprite)) <= 4:
        return [single_palette(inks, sprite)]
    packed = (_pack_keeping_shades(sets) if dmg else []) or _pack_tightly(sets)
    if not packed:
        raise explain.too_many_palettes(inks, sets, ids)

    def first_use(slots: Slots) -> int:
        return next(at for at, colors in enumerate(sets) if set(colors) <= set(slots))

    return sorted(map(_slots, packed), key=first_use)
