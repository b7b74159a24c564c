"""Pictures for tests, and a decoder that shares no code with the converter."""

import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from gbforge.errors import ForgeError

WHITE, LIGHT, DARK, BLACK = GREYS = "#ffffff", "#aaaaaa", "#555555", "#000000"
CLEAR = "#00000000"
ADAM7 = "0088 4088 0448 2044 0224 1022 0112"


def paint(indices, colors=GREYS):
    """An RGBA array."""
    table = [list(bytes.fromhex((color + "ff")[1:9])) for color in colors]
    return np.array(table, np.uint8)[np.asarray(indices)]


def stripes(*tiles):
    """Tiles side by side, each with columns that cycle through its colours."""
    return np.hstack([paint(np.tile(np.arange(8) % len(one), (8, 1)), one) for one in tiles])


def noise(count, seed=0, height=8):
    """The colour indices of `count` different tiles."""
    return np.random.default_rng(seed).integers(0, 4, (count, height, 8), np.uint8)


def indexed(indices, colors, **info):
    image = Image.fromarray(np.asarray(indices, np.uint8))
    image.putpalette(b"".join(bytes.fromhex(color[1:7]) for color in colors))
    image.info.update(info)
    return image


def save(path, rgba):
    Image.fromarray(rgba).save(path)
    return path


def refusal(convert, *arguments, **keys):
    with pytest.raises(ForgeError) as caught:
        convert(*arguments, **keys)
    return str(caught.value)


def top_row(asset, count=4):
    """The colour indices of the first pixels of the first tile."""
    return tile_indices(asset.vram.tiles, 0)[0][:count]


def tile_indices(data, number):
    rows = struct.iter_unpack("BB", data[16 * number : 16 * number + 16])
    return [[(low >> x & 1) | (high >> x & 1) << 1 for x in range(7, -1, -1)] for low, high in rows]


def draw_map(tiles, cells, attributes, palettes, bank_tiles=256):
    """The 15-bit colour of every pixel."""

    def draw(number, flags):
        tile = np.array(tile_indices(tiles, number + bank_tiles * (flags >> 3 & 1)))
        tile = tile[:: -1 if flags & 0x40 else 1, :: -1 if flags & 0x20 else 1]
        return np.array(palettes[flags & 7])[tile]

    rows = zip(np.asarray(cells).tolist(), np.asarray(attributes).tolist(), strict=True)
    return np.block([list(map(draw, *row, strict=True)) for row in rows])


def drawn(asset):
    data, art = asset.data, asset.data.art
    tiles = art.tiles + art.bank1_tiles
    return draw_map(tiles, data.cells, data.attributes, art.palettes, len(art.tiles) // 16)


def rgb555(pixels):
    return (np.asarray(pixels)[..., :3].astype(int) >> 3) @ [1, 32, 1024]


def chunk(kind, content):
    checksum = zlib.crc32(kind + content).to_bytes(4)
    return len(content).to_bytes(4) + kind + content + checksum


def png(samples, color_type, depth, interlaced=False, extra=b"", cut=0, size=None):
    """A PNG of (height, width, channels) samples, without the last `cut` bytes of its rows."""
    samples = np.atleast_3d(samples)
    data = b""
    for x, y, across, down in (map(int, p) for p in (ADAM7 if interlaced else "0011").split()):
        for row in samples[y::down, x::across]:
            if row.size:
                bits = row.reshape(-1, 1).astype(int) >> np.arange(depth)[::-1] & 1
                data += b"\0" + np.packbits(bits).tobytes()
    width, height = size or samples.shape[1::-1]
    header = struct.pack(">II5B", width, height, depth, color_type, 0, 0, interlaced)
    pixels = chunk(b"IDAT", zlib.compress(data[: len(data) - cut]))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + extra + pixels + chunk(b"IEND", b"")
