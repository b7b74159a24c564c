"""The 2bpp tile format: for each row of eight pixels, a byte of low bits, then one of high bits."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gbforge.errors import ForgeError


def encode_tiles(indices: ArrayLike) -> bytes:
    """2bpp data for an array of colour indices whose last axis is a row of eight pixels."""
    rows: NDArray[Any] = np.asarray(indices)
    if rows.shape[-1:] != (8,) or (rows.size and not 0 <= rows.min() <= rows.max() <= 3):
        raise ForgeError(
            f"cannot encode an array of shape {rows.shape} as tiles",
            fix="give rows of 8 colour indices, each from 0 to 3",
        )
    flat = rows.astype(np.uint8, copy=False).ravel()
    return np.column_stack([np.packbits(flat & 1), np.packbits(flat & 2)]).tobytes()


def decode_tiles(data: bytes) -> NDArray[np.uint8]:
    """The (tiles, 8, 8) colour indices of 2bpp data."""
    planes = np.unpackbits(np.frombuffer(data, np.uint8)).reshape(-1, 8, 2, 8)
    return np.asarray(planes[:, :, 0] | planes[:, :, 1] << 1, np.uint8)
