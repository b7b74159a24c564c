"""Reads PNG files exactly.

Pillow inflates and unfilters the pixels. The chunks are read here, because Pillow's own reader
clips 16-bit grey, loses or misplaces colour keys, takes the first frame of an animation, and
accepts damaged image data.
"""

import struct
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from PIL import Image

from gbforge.assets.graphics.picture import OPAQUE, Picture, check_size
from gbforge.errors import ForgeError
from gbforge.files import read_bytes

MAX_FILE_BYTES = 160 * 2**20
SIGNATURE = b"\x89PNG\r\n\x1a\n"
GREY, RGB, INDEXED, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
SAMPLES = {GREY: 1, RGB: 3, INDEXED: 1, GREY_ALPHA: 2, RGBA: 4}
# Pillow's (mode, raw mode) by colour type and depth. Grey is read as indices into a ramp.
_PACKED = {1: ("P", "P;1"), 2: ("P", "P;2"), 4: ("P", "P;4"), 8: ("P", "P")}
MODES = {
    GREY: {**_PACKED, 16: ("LA", "LA")},
    RGB: {8: ("RGBX", "RGB"), 16: ("RGB", "RGB;16B")},
    INDEXED: _PACKED,
    GREY_ALPHA: {8: ("RGBA", "LA"), 16: ("RGBA", "LA;16B")},
    RGBA: {8: ("RGBA", "RGBA"), 16: ("RGBA", "RGBA;16B")},
}
PIXEL_BYTES = {"P": 1, "LA": 2}
# Each Adam7 pass as (first x, first y, x step, y step).
ADAM7 = (
    (0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)
)  # fmt: skip
UNDECODED = 0xA7
"""Fills the pixels beforehand, so that those which the data never reaches can be noticed."""
OTHER_FORMATS = {
    b"\xff\xd8\xff": "a JPEG",
    b"GIF8": "a GIF",
    b"BM": "a BMP",
    b"RIFF": "a WebP",
    b"8BPS": "a Photoshop file",
    b"version https://git-lfs": "a Git LFS pointer",
}
_TILED_MAP = "a Tiled map", "list it under [maps], or use --as map"
_TILED_TILESET = "a Tiled tile set", "name the map (.tmx or .tmj), or the tile set's own image"
# What each is, and what to give in its place.
EDITOR_FILES = {
    ".aseprite": (
        "an Aseprite document",
        "use File > Export Sprite Sheet with Output File and JSON Data ticked, and name the JSON "
        "for a sprite with its tags, or else the PNG",
    ),
    ".json": ("JSON", "list an Aseprite sheet under [sprites], and a Tiled map under [maps]"),
    ".tmx": _TILED_MAP,
    ".tmj": _TILED_MAP,
    ".tsx": _TILED_TILESET,
    ".tsj": _TILED_TILESET,
}


class _Png(Struct, frozen=True):
    path: Path
    width: int
    height: int
    depth: int
    color_type: int
    interlaced: bool
    chunks: dict[bytes, bytes]


def _damaged(path: Path, cause: str) -> ForgeError:
    return ForgeError(
        f"the PNG is damaged: {cause}", path=path, fix="export it again from your editor"
    )


def _check_signature(data: bytes, path: Path) -> None:
    if data.startswith(SIGNATURE):
        return
    if data[1:4] == b"PNG":
        raise _damaged(path, "its signature is altered, as by a transfer in text mode")
    kind = next((name for start, name in OTHER_FORMATS.items() if data.startswith(start)), None)
    fix = "export the image as a PNG"
    suffix = ".aseprite" if data[4:6] == b"\xe0\xa5" else path.suffix.lower()
    if data and not kind and suffix in EDITOR_FILES:
        kind, fix = EDITOR_FILES[suffix]
    found = f"{kind}, " if kind else "" if data else "empty, "
    raise ForgeError(f"this file is {found}not a PNG", path=path, fix=fix)


def _chunks(data: bytes, path: Path) -> dict[bytes, bytes]:
    """The content of the chunks that decide the pixels, by type."""
    wanted = (b"IHDR", b"PLTE", b"tRNS", b"acTL", b"IDAT")
    found: dict[bytes, list[memoryview]] = {}
    view, at = memoryview(data), len(SIGNATURE)
    while (kind := data[at + 4 : at + 8]) != b"IEND":
        end = at + 8 + int.from_bytes(data[at : at + 4])
        if end + 4 > len(data):
            raise _damaged(path, f"it is cut short after {len(data):,} bytes")
        if kind in wanted:
            if zlib.crc32(view[at + 4 : end]) != int.from_bytes(data[end : end + 4]):
                raise _damaged(path, f"the {kind.decode()} chunk at byte {at} fails its checksum")
            found.setdefault(kind, []).append(view[at + 8 : end])
        elif not (kind.isalpha() and kind[:1].islower()):
            raise _damaged(path, f"the chunk at byte {at} has the unknown type {kind!r}")
        at = end + 4
    return {kind: b"".join(parts) for kind, parts in found.items()}


def _parse(path: Path) -> _Png:
    data = read_bytes(path, MAX_FILE_BYTES)
    _check_signature(data, path)
    chunks = _chunks(data, path)
    if len(chunks.get(b"IHDR", b"")) != 13:
        raise _damaged(path, "it has no header")
    width, height, depth, color_type, *methods, interlace = struct.unpack(">II5B", chunks[b"IHDR"])
    if depth not in MODES.get(color_type, ()) or any(methods) or interlace > 1:
        raise _damaged(path, f"its header (colour type {color_type}, depth {depth}) is not legal")
    check_size(width, height, path)
    if (frames := int.from_bytes(chunks.get(b"acTL", b"")[:4])) > 1:
        raise ForgeError(
            f"this is an animated PNG of {frames} frames",
            path=path,
            fix="export a sheet with the frames side by side, and set `frame`",
        )
    if b"IDAT" not in chunks:
        raise _damaged(path, "it has no image data")
    return _Png(path, width, height, depth, color_type, bool(interlace), chunks)


def _check_data_length(png: _Png) -> None:
    expected = 0
    for x, y, x_step, y_step in ADAM7 if png.interlaced else ((0, 0, 1, 1),):
        if bits := len(range(x, png.width, x_step)) * png.depth * SAMPLES[png.color_type]:
            expected += (1 + (bits + 7) // 8) * len(range(y, png.height, y_step))
    if len(zlib.decompressobj().decompress(png.chunks[b"IDAT"], expected)) < expected:
        raise _damaged(png.path, "its image data ends before the last row")


def _decode(png: _Png, mode: str, raw_mode: str) -> NDArray[np.uint8]:
    """(height, width, bytes a pixel). RGB comes with a fourth byte of 255."""
    pixels = np.full((png.height, png.width, PIXEL_BYTES.get(mode, 4)), UNDECODED, np.uint8)
    image = Image.frombuffer(mode, (png.width, png.height), pixels, "raw", mode, 0, 1)
    try:
        image.frombytes(png.chunks[b"IDAT"], "zip", raw_mode, png.interlaced)
        # An image that shares the array's memory, which saves two copies, is marked read-only.
        if not image.readonly:
            data = image.tobytes("raw", "RGBX" if mode == "RGB" else mode)
            pixels = np.frombuffer(data, np.uint8).reshape(pixels.shape)
        # Pillow stops quietly where the data does. Measuring the data doubles the time, so that
        # waits until one of the pixels that are decoded last looks untouched.
        if (pixels[-2:, -2:, :3] == UNDECODED).all(axis=2).any():
            _check_data_length(png)
    except ValueError, zlib.error:
        raise _damaged(png.path, "its image data cannot be decompressed") from None
    return pixels


def _color_key(png: _Png) -> tuple[int, ...] | None:
    key = png.chunks.get(b"tRNS")
    if key is None or png.color_type not in (GREY, RGB):
        return None
    if len(key) != 2 * SAMPLES[png.color_type]:
        raise _damaged(png.path, f"its colour key is {len(key)} bytes long")
    return tuple(value % 2**png.depth for value in struct.unpack(f">{len(key) // 2}H", key))


def _indexed(png: _Png, indices: NDArray[np.uint8]) -> Picture:
    entries = png.chunks.get(b"PLTE", b"")
    count = len(entries) // 3
    if not 0 < count <= 256 or len(entries) % 3:
        raise _damaged(png.path, "its palette is missing or has the wrong length")
    if indices.max() >= count:
        y, x = divmod(int((indices >= count).argmax()), png.width)
        raise _damaged(png.path, f"pixel ({x}, {y}) has index {indices[y, x]} of {count} colours")
    palette = np.empty((count, 4), np.uint8)
    palette[:, :3] = np.frombuffer(entries, np.uint8).reshape(count, 3)
    palette[:, 3] = list(png.chunks.get(b"tRNS", b"")[:count].ljust(count, b"\xff"))
    return Picture(indices, palette.view("<u4")[:, 0], png.path, indexed=True)


def _grey(png: _Png, samples: NDArray[np.uint8]) -> Picture:
    levels: NDArray[Any] = samples.view(">u2") if png.depth == 16 else samples
    ramp = np.arange(2**png.depth, dtype=np.uint32)
    ramp = (ramp >> 8 if png.depth == 16 else ramp * 255 // ramp[-1]) * 0x010101 | OPAQUE
    if key := _color_key(png):
        ramp[key[0]] = 0
    return Picture(levels[..., 0], ramp.astype(np.uint32), png.path)


def read_png(path: Path) -> Picture:
    """16-bit samples keep their high byte. Gamma and colour profiles are ignored."""
    png = _parse(path)
    samples = _decode(png, *MODES[png.color_type][png.depth])
    if png.color_type == INDEXED:
        return _indexed(png, samples[..., 0])
    if png.color_type == GREY:
        return _grey(png, samples)
    pixels = samples.view("<u4")[..., 0]
    if key := _color_key(png):
        high, low = zip(*(divmod(value, 256) for value in key), strict=True)
        keyed = pixels == int.from_bytes([*(high if png.depth == 16 else low), 255], "little")
        if png.depth == 16:
            keyed &= (_decode(png, "RGB", "RGB;16L")[..., :3] == low).all(axis=2)
        pixels = np.where(keyed, 0, pixels)
    return Picture(pixels, None, path)
