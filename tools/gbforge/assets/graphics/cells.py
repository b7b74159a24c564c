"""Cuts a picture into cells: the 8x8 or 8x16 pieces that the hardware draws with one palette.

Equal cells are found first, on the raw pixels, so later stages see each only once.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, count
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from gbforge.assets.graphics.picture import Picture
from gbforge.errors import ForgeError
from gbforge.project.graphics import GraphicOptions

Indices = NDArray[np.intp]


class Frames(Struct, frozen=True):
    """Equally sized parts of a picture."""

    picture: Picture
    pixels: NDArray[Any]
    """(frames, height, width), with values like those of `picture.pixels`."""
    corners: Indices
    """(frames, 2): the x and y in the picture of each frame's top left pixel."""
    drawn: NDArray[np.bool_] | None = None
    """Like `pixels`: False where there is nothing, which takes colour index 0."""

    @property
    def size(self) -> tuple[int, int]:
        return self.pixels.shape[2], self.pixels.shape[1]


class Cells(Struct, frozen=True):
    frames: Frames
    distinct: NDArray[Any]
    """(distinct cells, height, 8) pixels, in first-seen order."""
    drawn: NDArray[np.bool_] | None
    """Like `distinct`: False for padding and gaps. None when there are none."""
    ids: Indices
    """(frames, rows, columns): which of `distinct` stands at each place."""
    error_picture: Path
    """Where an error saves the picture that explains it."""

    @property
    def picture(self) -> Picture:
        return self.frames.picture

    @property
    def height(self) -> int:
        return int(self.distinct.shape[1])

    def corners(self, chosen: NDArray[np.bool_]) -> Indices:
        """The (x, y) in the picture of every place that shows one of the `chosen` cells."""
        frame, row, column = np.nonzero(chosen[self.ids])
        offsets = np.column_stack([column * 8, row * self.height])
        corners: Indices = self.frames.corners[frame] + offsets
        return corners


def number_distinct(keys: Iterable[bytes]) -> tuple[list[bytes], Indices]:
    """The distinct keys in first-seen order, and each key's number among them."""
    numbers: dict[bytes, int] = defaultdict(count().__next__)
    ids = np.fromiter(map(numbers.__getitem__, keys), np.intp)
    return list(numbers), ids


def row_keys(rows: NDArray[Any]) -> list[bytes]:
    """The bytes of each item along the first axis."""
    if not len(rows):
        return []
    flat = np.ascontiguousarray(rows).reshape(len(rows), -1)
    keys: list[bytes] = flat.view(f"V{flat.shape[1] * flat.itemsize}")[:, 0].tolist()
    return keys


def _nearest_sizes(size: tuple[int, int], unit: tuple[int, int]) -> str:
    sides = list(zip(size, unit, strict=True))
    down = "x".join(str(max(step, side - side % step)) for side, step in sides)
    up = "x".join(str(side + -side % step) for side, step in sides)
    return up if up == down else f"{down} or {up}"


def _crop(picture: Picture, options: GraphicOptions) -> tuple[NDArray[Any], int, int]:
    x, y, width, height = options.crop or (0, 0, picture.width, picture.height)
    if x + width > picture.width or y + height > picture.height:
        raise ForgeError(
            f"the {width}x{height} area at ({x}, {y}) reaches outside the "
            f"{picture.width}x{picture.height} image",
            path=picture.path,
            fix="give `crop` as x, y, width and height, all in pixels",
        )
    return picture.pixels[y : y + height, x : x + width], x, y


def split_frames(
    picture: Picture, options: GraphicOptions, frame: tuple[int, int] | None, cell_height: int
) -> Frames:
    """The frames of a sheet, row by row. Without `frame`, the whole picture is one."""
    pixels, left, top = _crop(picture, options)
    size = pixels.shape[1], pixels.shape[0]
    width, height = frame or size
    if size[0] % width or size[1] % height:
        raise ForgeError(
            f"the image is {size[0]}x{size[1]} pixels, which is not a whole number of "
            f"{width}x{height} frames",
            path=picture.path,
            fix=f"correct `frame`, or make the image {_nearest_sizes(size, (width, height))}",
        )
    if (width % 8 or height % cell_height) and not options.pad:
        raise ForgeError(
            f"{'a frame' if frame else 'the image'} is {width}x{height} pixels, which is not a "
            f"whole number of 8x{cell_height} tiles",
            path=picture.path,
            fix=f"make it {_nearest_sizes((width, height), (8, cell_height))}, or set `pad` to "
            "fill the rest with colour index 0",
        )
    rows, columns = size[1] // height, size[0] // width
    stack = pixels.reshape(rows, height, columns, width).swapaxes(1, 2).reshape(-1, height, width)
    row, column = np.divmod(np.arange(rows * columns), columns)
    return Frames(picture, stack, np.column_stack([left + column * width, top + row * height]))


def _cell_keys(pixels: NDArray[Any], height: int) -> Iterable[bytes]:
    """Works a few rows of cells at a time, which keeps the copies inside the CPU's cache."""
    columns = pixels.shape[2] // 8
    bands = (
        np.ascontiguousarray(pixels).view(f"V{8 * pixels.itemsize}").reshape(-1, height, columns)
    )
    step = max(1, 512 // columns)
    parts = (bands[start : start + step] for start in range(0, len(bands), step))
    return chain.from_iterable(row_keys(part.swapaxes(1, 2).reshape(-1, height)) for part in parts)


def _gaps_filled(distinct: NDArray[Any], drawn: NDArray[np.bool_]) -> NDArray[Any]:
    """Gaps repeat a pixel that the cell, or else the picture, really has, and so add no colour."""
    own = distinct.max(axis=(1, 2), keepdims=True)
    return np.where(drawn, distinct, np.where(own >= 0, own, max(own.max(), 0)))


def cut_cells(frames: Frames, height: int, error_picture: Path) -> Cells:
    pixels = frames.pixels
    margins = ((0, 0), (0, -pixels.shape[1] % height), (0, -pixels.shape[2] % 8))
    has_gaps = frames.drawn is not None or any(after for _, after in margins)
    if has_gaps:
        gaps = False if frames.drawn is None else ~frames.drawn
        pixels = np.pad(pixels, margins).astype(np.int64)
        pixels[np.pad(np.broadcast_to(gaps, frames.pixels.shape), margins, constant_values=1)] = -1
    keys, ids = number_distinct(_cell_keys(pixels, height))
    distinct = np.frombuffer(b"".join(keys), pixels.dtype).reshape(-1, height, 8)
    drawn = distinct >= 0 if has_gaps else None
    if drawn is not None:
        distinct = _gaps_filled(distinct, drawn).astype(frames.pixels.dtype)
    shape = len(pixels), pixels.shape[1] // height, pixels.shape[2] // 8
    return Cells(frames, distinct, drawn, ids.reshape(shape), error_picture)
