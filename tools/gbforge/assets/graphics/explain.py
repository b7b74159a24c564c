"""Errors about colours: which they are, how many pixels have them, and where."""

from collections.abc import Sequence
from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from gbforge.assets.graphics.cells import Cells, Indices
from gbforge.assets.graphics.colors import (
    CLEAR,
    NEAR_DISTANCE,
    Color,
    Slots,
    color_text,
    distance,
)
from gbforge.assets.graphics.outline import outlined, place, plural
from gbforge.errors import ForgeError
from gbforge.hardware import PALETTES

if TYPE_CHECKING:
    from gbforge.assets.graphics.inks import Inks

Mask = NDArray[np.bool_]
MAX_LISTED = 12
SPRITE_RULE = "a sprite has 3, because index 0 is always transparent"


def _cells_with(pixels: Mask) -> Mask:
    return np.asarray(pixels.any(axis=(1, 2)))


def _first_pixel(cells: Cells, pixels: Mask) -> Indices:
    """The first in reading order of the `pixels` marked in the distinct cells."""
    chosen = _cells_with(pixels)
    offsets = pixels.reshape(len(pixels), -1).argmax(axis=1)[cells.ids[chosen[cells.ids]]]
    spots = cells.corners(chosen) + np.column_stack([offsets % 8, offsets // 8])
    first: Indices = spots[np.argmin(spots[:, 1] * cells.picture.width + spots[:, 0])]
    return first


def _color_lines(inks: Inks, counts: NDArray[np.int64], within: Mask | None = None) -> list[str]:
    """A line for each colour that `counts` has, commonest first, `within` certain cells."""
    order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist()
    lines = []
    for label in order[:MAX_LISTED]:
        pixels = inks.labels == label
        if within is not None:
            pixels &= within[:, None, None]
        lines.append(
            f"  {color_text(int(inks.colors[label])):11} {plural(counts[label], 'pixel'):>16}, "
            f"first at {place(_first_pixel(inks.cells, pixels))}"
        )
    if len(order) > MAX_LISTED:
        lines.append(f"  and {len(order) - MAX_LISTED:,} more")
    return lines


def _near_duplicates(inks: Inks, counts: NDArray[np.int64]) -> tuple[list[str], str]:
    """Lines about colours that are probably meant to be one, and advice to go before a fix."""
    commonest = np.argsort(-counts, kind="stable")[: min(64, np.count_nonzero(counts))]
    colors = [color for color in inks.colors[commonest].tolist() if color != CLEAR]
    pairs = [pair for pair in combinations(colors, 2) if distance(*pair) <= NEAR_DISTANCE][:4]
    if not pairs:
        return [], ""
    lines = [
        f"{color_text(rare)} is nearly the same as {color_text(usual)}" for usual, rare in pairs
    ]
    reach = max(distance(*pair) for pair in pairs)
    return lines, f"set `snap` to {reach} to merge near-duplicates, or "


def _key_advice(inks: Inks, sprite: bool) -> str:
    """To go before a fix: a sprite without transparency may have a colour that stands for it."""
    return "name the background colour in `transparent`, or " * (sprite and not inks.has_clear)


def _opaque(inks: Inks, counts: NDArray[np.int64]) -> str:
    clear = bool(inks.has_clear and counts[0])
    return plural(int(np.count_nonzero(counts)) - clear, "colour") + " and transparency" * clear


def _first_cell(inks: Inks, chosen: Mask) -> tuple[Mask, NDArray[np.int64], str]:
    """The first of the `chosen` cells alone, its colour counts, and words for where it is."""
    first = int(chosen.argmax())
    labels = inks.labels[first]
    if inks.cells.drawn is not None:
        labels = labels[inks.cells.drawn[first]]
    counts = np.bincount(labels.ravel(), minlength=len(inks.colors)).astype(np.int64)
    where = f"the 8x{inks.cells.height} tile at {place(inks.cells.corners(chosen)[0])}"
    return np.arange(len(chosen)) == first, counts, where


def _others(corners: Indices) -> list[str]:
    if len(corners) == 1:
        return []
    shown = ", ".join(map(place, corners[1:6])) + ", ..." * (len(corners) > 6)
    return [f"{plural(len(corners) - 1, 'more tile')} like it: {shown}"]


def half_transparent(cells: Cells, pixels: Mask) -> ForgeError:
    x, y = spot = _first_pixel(cells, pixels)
    rgba = int(cells.picture.rgba(cells.picture.pixels[y, x]))
    count = int(pixels.sum(axis=(1, 2))[cells.ids].sum())
    lines = [
        f"the pixel at {place(spot)} is half transparent (#{rgba.to_bytes(4, 'little').hex()}), "
        "and the Game Boy cannot blend",
        f"the image has {plural(count, 'such pixel')}",
    ]
    fix = "make each opaque or transparent: turn off anti-aliasing and check layer opacity"
    return outlined(cells, lines, fix, cells.corners(_cells_with(pixels)))


def too_many_colors(inks: Inks, sprite: bool) -> ForgeError:
    counts = inks.counts()
    rule = SPRITE_RULE if sprite else "the limit is 4" + ", transparency included" * inks.has_clear
    near, snap = _near_duplicates(inks, counts)
    lines = [f"the image has {_opaque(inks, counts)}; {rule}", *_color_lines(inks, counts), *near]
    opaque = np.where(inks.colors == CLEAR, 0, counts)
    surplus = np.ones(len(counts), bool)
    surplus[np.argsort(-opaque, kind="stable")[: 3 if sprite or inks.has_clear else 4]] = False
    surplus &= inks.colors != CLEAR
    key = _key_advice(inks, sprite)
    fix = f"{snap}{key}repaint the rarest colours; for Game Boy Color palettes, set `color`"
    return outlined(inks.cells, lines, fix, inks.cells.corners(_cells_with(surplus[inks.labels])))


def indistinguishable(inks: Inks, one: Color, other: Color) -> ForgeError:
    counts = inks.counts() * np.isin(inks.colors, [one, other])
    rarer = min(np.flatnonzero(counts), key=lambda label: counts[label])
    lines = [
        f"{color_text(one)} and {color_text(other)} look the same, but would take two of a "
        "palette's colours",
        *_color_lines(inks, counts),
    ]
    fix = (
        f"set `snap` to {distance(one, other)} to merge them, or list both in `palettes` to keep "
        "them apart"
    )
    return outlined(inks.cells, lines, fix, inks.cells.corners(_cells_with(inks.labels == rarer)))


def crowded_cells(inks: Inks, crowded: Mask, sprite: bool) -> ForgeError:
    first, counts, where = _first_cell(inks, crowded)
    corners = inks.cells.corners(crowded)
    near, snap = _near_duplicates(inks, counts)
    lines = [
        f"{where} has {_opaque(inks, counts)}; {SPRITE_RULE if sprite else 'the limit is 4'}",
        *_color_lines(inks, counts, first),
        *near,
        *_others(corners),
    ]
    key = _key_advice(inks, sprite)
    fix = f"{snap}{key}repaint the outlined tiles with fewer colours"
    return outlined(inks.cells, lines, fix, corners)


def too_many_palettes(
    inks: Inks, sets: Sequence[Sequence[Color]], set_of_cell: Indices | None
) -> ForgeError:
    """Without `set_of_cell`, the number of colours alone rules the picture out."""
    cells, counts = inks.cells, inks.counts()
    near, snap = _near_duplicates(inks, counts)
    lines = [
        f"found no way to fit the image's {_opaque(inks, counts)} into {PALETTES} palettes, "
        "with each tile in one"
    ]
    if set_of_cell is None:
        rarest = np.argsort(counts, kind="stable")[:MAX_LISTED]
        rare = np.isin(np.arange(len(counts)), rarest)
        lines += ["the rarest colours:", *_color_lines(inks, counts * rare)]
        marked = _cells_with(rare[inks.labels])
    else:
        uses = np.bincount(set_of_cell[cells.ids].ravel())
        rarest = np.lexsort((uses, np.array([-len(colors) for colors in sets])))[: MAX_LISTED // 2]
        lines.append("the fullest combinations that the fewest tiles use:")
        lines += [
            f"  {' '.join(map(color_text, sets[at]))}: {plural(int(uses[at]), 'tile')}, first at "
            f"{place(cells.corners(set_of_cell == at)[0])}"
            for at in rarest.tolist()
        ]
        marked = np.isin(set_of_cell, rarest)
    fix = f"{snap}repaint the outlined tiles in combinations that other tiles use"
    return outlined(cells, [*lines, *near], fix, cells.corners(marked))


def fits_no_palette(
    inks: Inks, misfits: Mask, palettes: Sequence[Slots], sprite: bool
) -> ForgeError:
    first, counts, where = _first_cell(inks, misfits)
    corners = inks.cells.corners(misfits)
    lines = [f"no palette has all the colours of {where}", *_color_lines(inks, counts, first)]
    lines += [f"palette {at}: {' '.join(map(color_text, s))}" for at, s in enumerate(palettes)]
    known = [c for slots in palettes for c in slots if c is not None and c != CLEAR]
    fix = "repaint the outlined tiles, or add their colours to `palettes` or to the tile set"
    for color in inks.colors[counts > 0].tolist():
        near = min(known, key=lambda other: distance(color, other), default=None)
        if color != CLEAR and near is not None and 0 < distance(color, near) <= NEAR_DISTANCE:
            lines.append(f"{color_text(color)} is nearly the same as {color_text(near)}")
            fix = f"set `snap` to {distance(color, near)} to merge near-duplicates"
        elif color != CLEAR and any(color == s[0] for s in palettes) and inks.has_clear:
            cause = "sprites do not show" if sprite else "the transparent pixels also need"
            lines.append(f"{color_text(color)} has index 0, which {cause}")
    return outlined(inks.cells, [*lines, *_others(corners)], fix, corners)


def bad_index(cells: Cells, pixels: Mask, rule: str) -> ForgeError:
    x, y = spot = _first_pixel(cells, pixels)
    corners = cells.corners(_cells_with(pixels))
    lines = [f"the pixel at {place(spot)} has index {cells.picture.pixels[y, x]}; {rule}"]
    fix = (
        "arrange the image's palette in groups of four, one for each tile and with transparency "
        "first, or leave out `order` to have the colours arranged for you"
    )
    return outlined(cells, lines + _others(corners), fix, corners)
