"""The 2bpp tile format: for each row of eight pixels, a byte of low bits, then one of high bits."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gbforge.errors import ForgeError
from gbforge.hardware import TILE_BYTES


def _are_indices(values: NDArray[Any]) -> bool:
    if values.dtype.kind in "biu" and values.size:
        return bool(0 <= values.min() <= values.max() <= 3)
    return bool(np.isin(values, range(4)).all()) and values.dtype.kind not in "SU"


def encode_tiles(indices: ArrayLike) -> bytes:
    """2bpp data for an array of colour indices whose last axis is a row of eight pixels."""
    rows: NDArray[Any] = np.asarray(indices)
    if rows.shape[-1:] != (8,) or not _are_indices(rows):
        raise ForgeError(
            f"cannot encode an array of shape {rows.shape} as tiles",
            fix="give rows of 8 colour indices, each a whole number from 0 to 3",
        )
    flat = rows.astype(np.uint8, copy=False).ravel()
    return np.column_stack([np.packbits(flat & 1), np.packbits(flat & 2)]).tobytes()


def decode_tiles(data: bytes) -> NDArray[np.uint8]:
    """The (tiles, 8, 8) colour indices of 2bpp data."""
    if (size := memoryview(data).nbytes) % TILE_BYTES:
        raise ForgeError(
            f"cannot decode {size:,} bytes as tiles, which are {TILE_BYTES} bytes each",
            fix="give whole, uncompressed 2bpp tiles",
        )
    planes = np.unpackbits(np.frombuffer(data, np.uint8)).reshape(-1, 8, 2, 8)
    return np.asarray(planes[:, :, 0] | planes[:, :, 1] << 1, np.uint8)
