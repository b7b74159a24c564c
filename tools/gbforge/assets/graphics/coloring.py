"""Gives every pixel of every cell a colour index, and every cell a palette."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from gbforge.assets.graphics import explain
from gbforge.assets.graphics.cells import Cells
from gbforge.assets.graphics.choosing import color_palettes, single_palette, without_blank_cells
from gbforge.assets.graphics.colors import (
    CLEAR,
    MAX_COLORS,
    Color,
    Slots,
    darkness,
    declared_slots,
    parse_color,
    rgb555,
)
from gbforge.assets.graphics.inks import Inks, find_inks, rgba_colors
from gbforge.assets.model import Context
from gbforge.errors import ForgeError
from gbforge.project.graphics import ImageOptions

NO_INDEX = 4
"""Marks a colour that a palette lacks."""


class Painting(Struct, frozen=True):
    """One way to draw each distinct cell."""

    indices: NDArray[np.uint8]
    """Like `Cells.distinct`."""
    palette: NDArray[np.uint8]
    possible: NDArray[np.bool_]
    """False for the cells that cannot be drawn this way."""


class Coloring(Struct, frozen=True):
    palettes: tuple[Slots, ...]
    paintings: list[Painting]
    """The first is the best, and possible for every cell. The rest may suit a tile set better."""


def _declared_palettes(options: ImageOptions, sprite: bool, context: Context) -> list[Slots]:
    ways = [options.order == "index", bool(options.palettes), bool(options.palette_file)]
    if sum(ways) > 1:
        raise ForgeError(
            "the colour order is given in more than one way",
            fix="keep one of `order`, `palettes` and `palette_file`",
        )
    lists = [[parse_color(text) for text in palette] for palette in options.palettes]
    if options.palette_file:
        from gbforge.assets.graphics.palette_file import read_palette_file

        lists = read_palette_file(context.folder / options.palette_file)
    return [declared_slots(colors, sprite) for colors in lists]


def _visible(palettes: Sequence[Slots], sprite: bool) -> list[Color]:
    entries = (color for slots in palettes for color in slots[sprite:])
    return [color for color in dict.fromkeys(entries) if color is not None and color != CLEAR]


def _aligned(inks: Inks, palettes: Sequence[Slots], sprite: bool) -> Inks:
    """The picture with its colours as the palettes spell them."""
    if len(inks.colors) > 2 * MAX_COLORS:
        return inks
    # Editors widen 15-bit colours to 24 bits in different ways.
    exact = _visible(palettes, sprite=False)
    spelling = {rgb555(color): color for color in reversed(exact)}
    colors = [
        c if c in (CLEAR, *exact) else spelling.get(rgb555(c), c) for c in inks.colors.tolist()
    ]
    if len(set(colors)) == len(colors):
        inks = inks.replaced(np.array(colors))
    if sprite and not inks.has_clear:
        keys = set(exact) - set(_visible(palettes, sprite))
        return inks.keyed(sorted(keys))
    return inks


def _index_table(inks: Inks, slots: Slots, sprite: bool) -> NDArray[np.uint8]:
    table = np.full(len(inks.colors), NO_INDEX, np.uint8)
    for index in reversed(range(sprite, 4)):
        table[inks.colors == slots[index]] = index
    if inks.has_clear and (sprite or slots[0] is None or slots[0] not in inks.colors):
        table[0] = 0
    return table


def _paint(inks: Inks, palettes: Sequence[Slots], sprite: bool, dmg: bool) -> list[Painting]:
    """With `dmg`, a cell that several palettes can draw takes the one with the truest shades."""
    ways, costs = [], []
    for number, slots in enumerate(palettes):
        table = _index_table(inks, slots, sprite)
        indices = table[inks.labels]
        possible = indices.max(axis=(1, 2)) < NO_INDEX
        ways.append(Painting(indices & 3, np.full(len(indices), number, np.uint8), possible))
        costs.append(np.where(possible, 0.0, np.inf))
        if dmg and len(palettes) > 1 and len(inks.colors) <= MAX_COLORS:
            wanted = [0 if color == CLEAR else darkness(color) for color in inks.colors.tolist()]
            miss = np.abs(table - np.round(wanted)).astype(np.uint8)
            costs[-1] += miss[inks.labels].sum(axis=(1, 2))
    drawable = np.any([way.possible for way in ways], axis=0)
    if not drawable.all():
        raise explain.fits_no_palette(inks, ~drawable, palettes, sprite)
    if len(ways) == 1:
        return ways
    best = np.argmin(costs, axis=0).astype(np.uint8)
    indices = np.stack([way.indices for way in ways])[best, np.arange(len(best))]
    return [Painting(indices, best, drawable), *ways]


def _by_index(inks: Inks, sprite: bool) -> Coloring:
    cells, picture = inks.cells, inks.cells.picture
    if not picture.indexed or picture.palette is None:
        raise ForgeError(
            "the image has no palette of its own to follow",
            path=picture.path,
            fix="save it as an indexed PNG, or list its colours in `palettes` instead of `order`",
        )
    indices = cells.distinct
    clear = inks.colors[inks.labels] == CLEAR
    if (beyond := (indices >= MAX_COLORS) & ~clear).any():
        raise explain.bad_index(cells, beyond, f"the limit is {MAX_COLORS - 1}")
    if sprite and inks.has_clear:
        if (holes := ~clear & (indices & 3 == 0)).any():
            raise explain.bad_index(cells, holes, "a sprite shows that as transparent")
        if (solid := clear & (indices & 3 != 0)).any():
            raise explain.bad_index(cells, solid, "only a multiple of 4 can be transparent")
    # Any palette's first entry will do for a pixel that is not shown.
    free = clear | ((indices & 3 == 0) & (sprite or picture.raw))
    groups = np.where(free, 0, indices >> 2).max(axis=(1, 2))
    if picture.raw:
        groups = np.where(free.all(axis=(1, 2)), indices.max(axis=(1, 2)) >> 2, groups)
    if (mixed := ~free & (indices >> 2 != groups[:, None, None])).any():
        raise explain.bad_index(cells, mixed, "its tile also uses another group of four indices")
    count = int(groups.max()) + 1
    entries = [*rgba_colors(picture.palette[: 4 * count]).tolist(), None, None, None]
    palettes = tuple(tuple(entries[4 * at : 4 * at + 4]) for at in range(count))
    painting = Painting(indices & 3, groups.astype(np.uint8), np.ones(len(groups), bool))
    return Coloring(palettes, [painting])


def color_cells(
    cells: Cells,
    options: ImageOptions,
    context: Context,
    sprite: bool,
    inherited: Sequence[Slots] = (),
) -> Coloring:
    """`inherited` are the palettes of a tile set. They hold unless the options name others."""
    palettes = _declared_palettes(options, sprite, context)
    if cells.picture.raw and palettes:
        raise ForgeError(
            "colour indices have no colours to match a palette against",
            path=cells.picture.path,
            fix="give their Color palettes in `recolor`",
        )
    palettes = palettes or list(inherited)
    inks = find_inks(cells, options, sprite, _visible(palettes, sprite))
    if options.order == "index" or cells.picture.raw:
        coloring = _by_index(inks, sprite)
    else:
        inks = inks if sprite else without_blank_cells(inks)
        if palettes:
            inks = _aligned(inks, palettes, sprite)
        elif context.color:
            palettes = color_palettes(inks, sprite, context.dmg)
        else:
            palettes = [single_palette(inks, sprite)]
        chosen = not (options.palettes or options.palette_file or inherited)
        coloring = Coloring(tuple(palettes), _paint(inks, palettes, sprite, context.dmg and chosen))
    if cells.drawn is not None:
        for painting in coloring.paintings:
            painting.indices[~cells.drawn] = 0
    return coloring
