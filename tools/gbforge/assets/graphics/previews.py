"""Draws an asset from its encoded tiles, maps and palettes, as the hardware would."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gbforge.assets.graphics.colors import GREYS, channels, from_rgb555
from gbforge.assets.graphics.data import (
    BANK1,
    FLIP_X,
    FLIP_Y,
    PALETTE_BITS,
    Art,
    MapData,
    SpriteData,
    TilesData,
)
from gbforge.assets.graphics.planes import decode_tiles
from gbforge.assets.model import Asset
from gbforge.errors import ForgeError
from gbforge.hardware import PALETTES, TILE_BYTES

Bytes = NDArray[np.uint8]
SHEET_COLUMNS = 16


def _cells(art: Art, numbers: NDArray[np.intp], flags: Bytes, height: int) -> Bytes:
    """(cells, height, 8) of 4 * palette + colour index."""
    tiles = decode_tiles(art.tiles + art.bank1_tiles)
    first = numbers + (flags & BANK1 != 0) * (len(art.tiles) // TILE_BYTES)
    cells = tiles[first[:, None] + np.arange(height // 8)].reshape(-1, height, 8)
    cells = np.where((flags & FLIP_X != 0)[:, None, None], cells[:, :, ::-1], cells)
    cells = np.where((flags & FLIP_Y != 0)[:, None, None], cells[:, ::-1], cells)
    return np.asarray(cells + 4 * (flags & PALETTE_BITS)[:, None, None], np.uint8)


def _joined(blocks: Bytes, columns: int) -> Bytes:
    """Equal blocks side by side, `columns` to a row."""
    _, height, width = blocks.shape
    return blocks.reshape(-1, columns, height, width).swapaxes(1, 2).reshape(-1, columns * width)


def _map(data: MapData, color: bool) -> Bytes:
    flags = data.attributes.ravel() * np.uint8(color)
    return _joined(
        _cells(data.art, data.cells.ravel().astype(np.intp), flags, 8), data.cells.shape[1]
    )


def _tiles(data: TilesData) -> Bytes:
    step = data.tile_height // 8
    flags = np.frombuffer(data.tile_palettes, np.uint8)[::step]
    cells = _cells(data.art, np.arange(len(flags)) * step, flags, data.tile_height)
    across, down = -(-data.frame[0] // 8), -(-data.frame[1] // data.tile_height)
    columns = data.width // data.frame[0]
    if len(cells) != across * down * columns * (data.height // data.frame[1]):
        # Repeated tiles were left out, so the sheet's shape is gone.
        return _joined(
            np.pad(cells, ((0, -len(cells) % SHEET_COLUMNS), (0, 0), (0, 0))), SHEET_COLUMNS
        )
    return _joined(_joined(cells, across).reshape(-1, down * data.tile_height, across * 8), columns)


def _sprite(data: SpriteData) -> Bytes:
    height = data.tile_height
    frames = np.zeros((len(data.frames), data.height + height, data.width + 8), np.uint8)
    for frame, pieces in zip(frames, data.frames, strict=True):
        numbers = np.array([piece.tile for piece in pieces], np.intp)
        flags = np.array([piece.flags for piece in pieces], np.uint8)
        for piece, cell in zip(pieces, _cells(data.art, numbers, flags, height), strict=True):
            x, y = piece.x + data.pivot[0], piece.y + data.pivot[1]
            frame[y : y + height, x : x + 8] = cell
    return _joined(frames[:, : data.height, : data.width], len(frames))


def preview(asset: Asset, model: Literal["dmg", "cgb"] | None = None) -> Image.Image:
    """An RGBA picture of a tiles, map or sprite asset. A sprite's frames stand in one row.

    `model` is by default the best that the asset was made for.
    """
    if not isinstance(asset.data, TilesData | MapData | SpriteData):
        message = f"{asset.name!r} is not a tiles, map or sprite asset"
        raise ForgeError(message, fix="preview what make_tiles, make_map or make_sprite returns")
    if model not in (None, "dmg", "cgb"):
        raise ForgeError(f"there is no model {model!r}", fix="choose from cgb, dmg")
    data, art = asset.data, asset.data.art
    color = art.color if model is None else model == "cgb"
    if isinstance(data, MapData):
        pixels = _map(data, color)
    else:
        pixels = _sprite(data) if isinstance(data, SpriteData) else _tiles(data)
    if color:
        colors = [from_rgb555(value) for palette in art.palettes for value in palette]
    else:
        colors = [GREYS[art.dmg_palette >> 2 * index & 3] for index in range(4)]
    table = np.resize(
        np.array([(*channels(one), 255) for one in colors], np.uint8), (4 * PALETTES, 4)
    )
    if isinstance(data, SpriteData) or (asset.vram and asset.vram.layer == "sprite"):
        table[::4] = 0
    return Image.fromarray(table[pixels])
