"""Files, Pillow images and NumPy arrays as pictures."""

import os
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray
from PIL import Image

from gbforge.assets.graphics.colors import GREYS, MAX_COLORS
from gbforge.assets.graphics.picture import MAX_PIXELS, OPAQUE, Picture, check_size
from gbforge.assets.graphics.planes import decode_tiles
from gbforge.assets.graphics.png import read_png
from gbforge.errors import ForgeError
from gbforge.files import read_bytes
from gbforge.hardware import PALETTES, TILE_BYTES

Source = str | os.PathLike[str] | Image.Image | NDArray[Any] | Picture
"""A file, an image, or an array: (height, width) of 4 * palette + colour index,
(tiles, 8, 8) of the same, or (height, width, 3 or 4) of RGB or RGBA."""


def source_path(source: Source, folder: Path) -> Path | None:
    return folder / source if isinstance(source, str | os.PathLike) else None


def open_picture(source: Source, folder: Path) -> Picture:
    """A relative path starts at `folder`."""
    if isinstance(source, Picture):
        return source
    if isinstance(source, Image.Image):
        return _from_image(source)
    if path := source_path(source, folder):
        return _from_2bpp(path) if path.suffix.lower() == ".2bpp" else read_png(path)
    return _from_array(np.asarray(source))


def _from_2bpp(path: Path) -> Picture:
    data = read_bytes(path, MAX_PIXELS // 4)
    if not data or len(data) % TILE_BYTES:
        raise ForgeError(
            f"the file is {len(data):,} bytes, and tiles are {TILE_BYTES} bytes each",
            path=path,
            fix="give a file of whole, uncompressed 2bpp tiles",
        )
    return replace(_from_array(decode_tiles(data)), path=path)


def _from_image(image: Image.Image) -> Picture:
    # Pillow misreads some PNGs, but only an image not yet loaded is sure to equal its file.
    if image.format == "PNG" and getattr(image, "tile", None) and not image.tell():
        name = getattr(image, "filename", None)
        if name and not getattr(image, "is_animated", False):
            return read_png(Path(os.fsdecode(name)))
    check_size(*image.size, None)
    if image.mode == "P":
        strip = image.crop((0, 0, 256, 1))
        strip.frombytes(bytes(range(256)))
        palette = np.asarray(strip.convert("RGBA")).view("<u4")[0, :, 0]
        return Picture(np.asarray(image), palette, indexed=True)
    if image.mode.startswith("I;16"):
        return _from_array(np.dstack([np.asarray(image) >> 8] * 3))
    return _from_array(np.asarray(image.convert("RGBA")))


def _from_array(array: NDArray[Any]) -> Picture:
    if array.ndim == 3 and array.shape[1:] == (8, 8):
        array = array.reshape(-1, 8)
    elif array.ndim == 2 or array.shape[2:] in ((3,), (4,)):
        check_size(array.shape[1], array.shape[0], None)
    else:
        raise ForgeError(
            f"an array of shape {array.shape} is not an image",
            fix="give (height, width) or (tiles, 8, 8) of indices, or (height, width, 3 or 4)",
        )
    limit = MAX_COLORS - 1 if array.ndim == 2 else 255
    if array.dtype.kind not in "biu" or not array.size or array.min() < 0 or array.max() > limit:
        raise ForgeError(
            f"an image array of shape {array.shape} must hold whole numbers from 0 to {limit}",
            fix="give 4 * palette + colour index for each pixel, or 8-bit RGB or RGBA",
        )
    if array.ndim == 2:
        greys = np.array([grey | OPAQUE for grey in GREYS * PALETTES], np.uint32)
        return Picture(array.astype(np.uint8), greys, indexed=True, raw=True)
    pixels = np.full((*array.shape[:2], 4), 255, np.uint8)
    pixels[..., : array.shape[2]] = array
    return Picture(pixels.view("<u4")[..., 0])
