"""The cells of tile layers, in every encoding."""

import base64
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from gbforge.assets.tiled import schema
from gbforge.assets.tiled.document import SAVE_AGAIN
from gbforge.errors import ForgeError

MAX_CELLS = 2**24
"""In all the layers together."""
ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS


class Patch(Struct, frozen=True):
    """Some cells of a layer, with the column and row of the first."""

    x: int
    y: int
    gids: NDArray[np.uint32]


def check_cell_count(count: int, path: Path) -> None:
    if count > MAX_CELLS:
        raise ForgeError(
            f"its layers have {count:,} cells together and the limit is {MAX_CELLS:,}",
            path=path,
            fix="split the map",
        )


def chunks(layer: schema.Layer, saved: schema.Map) -> list[schema.Chunk]:
    if layer.type != "tilelayer" or saved.infinite:
        return layer.chunks
    return [
        schema.Chunk(layer.data or [], layer.width or saved.width, layer.height or saved.height)
    ]


def _unpacked(text: str, compression: str, limit: int) -> bytes:
    """At most `limit` bytes. Raises ValueError for damaged data."""
    data = base64.b64decode("".join(text.split()), validate=True)
    if compression == "zstd":
        from compression import zstd

        try:
            return zstd.ZstdDecompressor().decompress(data, limit)
        except zstd.ZstdError as error:
            raise ValueError(error) from None
    if compression:
        try:
            return zlib.decompressobj(ZLIB_OR_GZIP).decompress(data, limit)
        except zlib.error as error:
            raise ValueError(error) from None
    return data


def decode(chunk: schema.Chunk, layer: schema.Layer, path: Path) -> Patch:
    count = chunk.width * chunk.height
    if isinstance(chunk.data, str):
        try:
            data = _unpacked(chunk.data, layer.compression, 4 * count + 4)
        except ValueError as error:
            message = f"the data of the layer {layer.name!r} is damaged: {error}"
            raise ForgeError(message, path=path, fix=SAVE_AGAIN) from None
        gids = np.frombuffer(data, "<u4", len(data) // 4)
    else:
        gids = np.array(chunk.data, np.uint32)
    if len(gids) != count:
        raise ForgeError(
            f"the layer {layer.name!r} is {chunk.width}x{chunk.height}, which is {count:,} cells, "
            f"but its data has {len(gids):,}{' or more' * (len(gids) > count)}",
            path=path,
            fix=SAVE_AGAIN,
        )
    return Patch(chunk.x, chunk.y, gids.reshape(chunk.height, chunk.width))


def painted_area(patches: list[Patch]) -> tuple[int, int, int, int] | None:
    """The x, y, width and height of the cells that are not empty."""
    corners = []
    for patch in patches:
        rows, columns = np.nonzero(patch.gids)
        if len(rows):
            corners.append((patch.x + int(columns.min()), patch.y + int(rows.min())))
            corners.append((patch.x + int(columns.max()), patch.y + int(rows.max())))
    if not corners:
        return None
    xs, ys = zip(*corners, strict=True)
    return min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


def paste(canvas: NDArray[Any], values: NDArray[Any], x: int, y: int) -> None:
    """Copy the `values` that are not 0 to (x, y), leaving out any that fall outside."""
    values = values[max(-y, 0) :, max(-x, 0) :]
    target = canvas[max(y, 0) :, max(x, 0) :][: values.shape[0], : values.shape[1]]
    values = values[: target.shape[0], : target.shape[1]]
    np.copyto(target, values, where=values != 0)
