"""Single colours: their text, their brightness, and what the hardware makes of them."""

import functools
import re
from collections.abc import Sequence
from itertools import combinations

from gbforge.assets.model import Palette
from gbforge.errors import ForgeError
from gbforge.hardware import PALETTES

Color = int
"""0xRRGGBB, or CLEAR."""
CLEAR: Color = -1
Slots = tuple[Color | None, ...]
"""The image's colour at each of the four indices. None where it has none."""

GREYS: tuple[Color, ...] = (0xFFFFFF, 0xAAAAAA, 0x555555, 0x000000)
MAX_COLORS = 4 * PALETTES
SAME_DISTANCE = 2
"""Colours this close look the same."""
NEAR_DISTANCE = 12
"""Colours this close are probably meant to be one."""


def parse_color(text: str) -> Color | None:
    """None for "none"."""
    word = text.strip().lower()
    if word in ("none", "#none", "transparent"):
        return None
    match = re.fullmatch(r"(?:#|0x)?([0-9a-f]{6}|[0-9a-f]{3})", word)
    if not match:
        raise ForgeError(f"{text[:40]!r} is not a colour", fix='write "#rrggbb", "#rgb" or "none"')
    digits = match[1]
    return int(digits if len(digits) == 6 else "".join(digit * 2 for digit in digits), 16)


def color_text(color: Color | None) -> str:
    if color is None:
        return "none"
    return "transparent" if color == CLEAR else f"#{color:06x}"


def channels(color: Color) -> tuple[int, int, int]:
    return color >> 16, color >> 8 & 0xFF, color & 0xFF


def distance(one: Color, other: Color) -> int:
    """The largest difference in any channel."""
    return max(abs(a - b) for a, b in zip(channels(one), channels(other), strict=True))


def darkness(color: Color) -> float:
    """From 0 for white to 3 for black, by Rec. 601 luma."""
    red, green, blue = channels(color)
    return (255_000 - 299 * red - 587 * green - 114 * blue) / 85_000


def light_first(color: Color) -> tuple[float, int]:
    """A sort key with no ties, so that the order never depends on how a file was saved."""
    return (-1 if color == CLEAR else darkness(color)), -color


@functools.cache
def natural_shades(colors: tuple[Color, ...]) -> tuple[int, ...]:
    """Distinct shades for up to four colours sorted by `light_first`, each as near its own
    brightness as the others allow."""
    if colors[:1] == (CLEAR,):
        return 0, *_nearest_shades(colors[1:], first=1)
    return _nearest_shades(colors, first=0)


def _nearest_shades(colors: Sequence[Color], first: int) -> tuple[int, ...]:
    wanted = [darkness(color) for color in colors]
    return min(
        combinations(range(first, 4), len(colors)),
        key=lambda shades: sum((a - b) ** 2 for a, b in zip(shades, wanted, strict=True)),
    )


def rgb555(color: Color) -> int:
    red, green, blue = channels(color)
    return red >> 3 | green >> 3 << 5 | blue >> 3 << 10


def from_rgb555(value: int) -> Color:
    red, green, blue = (level << 3 | level >> 2 for level in (value >> s & 31 for s in (0, 5, 10)))
    return red << 16 | green << 8 | blue


def hardware_palette(slots: Slots) -> Palette:
    """Unused entries are grey, so that grey images have one palette whichever shades they use."""
    a, b, c, d = (
        rgb555(grey if color is None or color == CLEAR else color)
        for color, grey in zip(slots, GREYS, strict=True)
    )
    return a, b, c, d


def declared_slots(colors: Sequence[Color | None], sprite: bool) -> Slots:
    """A palette as the user lists it. A sprite's may leave out the transparent entry."""
    if sprite and len(colors) < 4 and colors[0] is not None:
        colors = [None, *colors]
    return *colors, *[None] * (4 - len(colors))
