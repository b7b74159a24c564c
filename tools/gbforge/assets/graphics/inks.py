"""The colours that a picture really has, once transparency and snapping are settled."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from gbforge.assets.graphics import explain
from gbforge.assets.graphics.cells import Cells
from gbforge.assets.graphics.colors import (
    CLEAR,
    MAX_COLORS,
    NEAR_DISTANCE,
    Color,
    color_text,
    distance,
    parse_color,
)
from gbforge.errors import ForgeError
from gbforge.project.graphics import ImageOptions

GB_STUDIO_KEY = 0x65FF00
GB_STUDIO_SHADES = frozenset({0xE0F8CF, 0x86C06C, 0x306850, 0x071821})
# Editors leave alpha a few levels short of its ends. Anything between is a real blend.
MIN_OPAQUE_ALPHA = 0xF0
MAX_CLEAR_ALPHA = 0x0F


class Inks(Struct, frozen=True):
    cells: Cells
    colors: NDArray[np.int32]
    """The distinct colours, ascending, so CLEAR is first if the picture has it."""
    labels: NDArray[Any]
    """Like `cells.distinct`: each pixel's position in `colors`."""

    @property
    def has_clear(self) -> bool:
        return bool(self.colors[0] == CLEAR)

    def replaced(self, colors: NDArray[Any]) -> Inks:
        """With each colour changed to the one at its position in `colors`."""
        merged, labels = np.unique(colors, return_inverse=True)
        labels = labels.astype(np.min_scalar_type(len(merged)))
        return replace(self, colors=merged.astype(np.int32), labels=labels[self.labels])

    def keyed(self, keys: Sequence[Color]) -> Inks:
        """With the colours `keys` made transparent."""
        return self.replaced(np.where(np.isin(self.colors, keys), CLEAR, self.colors))

    def counts(self) -> NDArray[np.int64]:
        """How many pixels of the whole picture have each colour."""
        uses = np.bincount(self.cells.ids.ravel(), minlength=len(self.labels))
        weights = np.broadcast_to(uses[:, None, None], self.labels.shape)
        if self.cells.drawn is not None:
            weights = weights * self.cells.drawn
        totals = np.bincount(self.labels.ravel(), weights.ravel(), len(self.colors))
        return totals.astype(np.int64)


def rgba_colors(rgba: NDArray[np.uint32]) -> NDArray[np.int32]:
    colors = np.asarray(rgba.astype("<u4").byteswap() >> 8, np.int32)
    colors[rgba >> 24 <= MAX_CLEAR_ALPHA] = CLEAR
    return colors


def _labelled(cells: Cells) -> Inks:
    values, labels = np.unique(cells.distinct, return_inverse=True)
    labels = labels.reshape(cells.distinct.shape)
    rgba = cells.picture.rgba(values)
    blended = (rgba >> 24 > MAX_CLEAR_ALPHA) & (rgba >> 24 < MIN_OPAQUE_ALPHA)
    if blended.any():
        raise explain.half_transparent(cells, blended[labels])
    return Inks(cells, values, labels).replaced(rgba_colors(rgba))


def _snapped(inks: Inks, reach: int, anchors: Sequence[Color]) -> Inks:
    """Each colour joins the nearest anchor in reach, or else the commonest colour in reach."""
    levels = [(inks.colors >> shift & 0xFF).astype(np.int16) for shift in (16, 8, 0)]

    def gaps(color: Color) -> NDArray[np.int16]:
        red, green, blue = (
            np.abs(level - (color >> shift & 0xFF))
            for level, shift in zip(levels, (16, 8, 0), strict=True)
        )
        largest: NDArray[np.int16] = np.maximum(np.maximum(red, green), blue)
        return largest

    result = inks.colors.copy()
    best = np.where(inks.colors == CLEAR, 0, reach + 1)
    for anchor in anchors:
        gap = gaps(anchor)
        result[gap < best] = anchor
        best = np.minimum(best, gap)
    unsettled = np.where(best > reach, inks.counts(), 0)
    for _ in range(MAX_COLORS):
        if not unsettled.any():
            break
        commonest = int(inks.colors[unsettled.argmax()])
        near = (unsettled > 0) & (gaps(commonest) <= reach)
        result[near], unsettled[near] = commonest, 0
    return inks.replaced(result)


def _check_key_is_used(inks: Inks, key: Color) -> None:
    """An image may have no transparent pixel, but a colour that close to the key is a slip."""
    if key in inks.colors or inks.has_clear:
        return
    colors = inks.colors[: 8 * MAX_COLORS].tolist()
    nearest = min(colors, key=lambda color: distance(color, key))
    if distance(nearest, key) <= NEAR_DISTANCE:
        raise ForgeError(
            f"no pixel is {color_text(key)}, the transparent colour, but some are "
            f"{color_text(nearest)}",
            path=inks.cells.picture.path,
            fix=f"set `transparent` to {color_text(nearest)}",
        )


def _uses_gb_studio_key(inks: Inks, sprite: bool, declared: Sequence[Color]) -> bool:
    if GB_STUDIO_KEY not in inks.colors or GB_STUDIO_KEY in declared:
        return False
    if sprite and not inks.has_clear:
        return True
    others = set(inks.colors[:MAX_COLORS].tolist()) - {CLEAR, GB_STUDIO_KEY}
    return bool(others) and others <= GB_STUDIO_SHADES


def find_inks(cells: Cells, options: ImageOptions, sprite: bool, declared: Sequence[Color]) -> Inks:
    """`declared` lists the opaque colours of any palettes that the picture must follow."""
    inks = _labelled(cells)
    key = parse_color(options.transparent) if options.transparent else None
    if options.snap:
        inks = _snapped(inks, options.snap, [*declared, *([] if key is None else [key])])
    if key is not None:
        _check_key_is_used(inks, key)
        return inks.keyed([key])
    if not options.transparent and _uses_gb_studio_key(inks, sprite, declared):
        return inks.keyed([GB_STUDIO_KEY])
    return inks
