"""An image's pixels, wherever they came from."""

from pathlib import Path
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from gbforge.errors import ForgeError
from gbforge.project.graphics import MAX_SIDE

MAX_PIXELS = 4096 * 4096
OPAQUE = 0xFF000000


class Picture(Struct, frozen=True):
    pixels: NDArray[Any]
    """(height, width) indices into `palette`, or RGBA without one. RGBA is 0xAABBGGRR."""
    palette: NDArray[np.uint32] | None = None
    path: Path | None = None
    indexed: bool = False
    """The indices are the artist's own, so `order = "index"` may follow them."""
    raw: bool = False
    """The indices are all there is: `palette` only serves to show them."""

    @property
    def width(self) -> int:
        return int(self.pixels.shape[1])

    @property
    def height(self) -> int:
        return int(self.pixels.shape[0])

    def rgba(self, pixels: NDArray[Any] | None = None) -> NDArray[np.uint32]:
        """The colours of all the pixels, or of `pixels` taken from them."""
        pixels = self.pixels if pixels is None else pixels
        return pixels if self.palette is None else self.palette[pixels]


def check_size(width: int, height: int, path: Path | None) -> None:
    if not width or not height:
        raise ForgeError(f"the image is {width}x{height} pixels", path=path, fix="draw something")
    if width * height > MAX_PIXELS or max(width, height) > MAX_SIDE:
        raise ForgeError(
            f"the image is {width}x{height} pixels; the limit is {MAX_PIXELS:,} in all "
            f"(4096x4096) and {MAX_SIDE:,} a side",
            path=path,
            fix="split it, or export it at a scale of 100%",
        )
