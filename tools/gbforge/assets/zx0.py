"""Compresses to ZX0, version 2, Einar Saukas's format. engine/zx0.h unpacks it.

A stream is bits, high first, in bytes that sit among the whole bytes where they are first needed:

    literals     0, length, the bytes      (the first block is this, without the 0)
    repeat       0, length                 (after literals: copy from the last offset, at first 1)
    new offset   1, high, low, length - 1  (the offset is 128 * high - low; a high of 256 ends it)

Numbers are interlaced Elias gamma codes: a 0 before each bit below the top one, and then a 1.
`high` has those bits inverted. `low` is the top seven bits of a byte, and its lowest bit is the
first of the length.

PyPI's zx0 finds streams of the same size, but its time is quadratic and its version 2 inverts
every number, which no other decompressor reads.
"""

import hashlib
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from gbforge.errors import ForgeError
from gbforge.files import write_whole
from gbforge.progress import counting
from gbforge.resources import cache_folder

MAX_BYTES = 65536
WINDOW = 4096
"""The furthest offset tried. It spans 256 tiles, and keeps the time linear."""
END = 256
NEVER = 2**28
FROM_START = -1

Block = tuple[int, int]
"""An offset, or 0 for literals, and a length."""


def _gamma_bits(count: int) -> NDArray[np.int32]:
    """The size of the code of each number below `count`."""
    return np.asarray(2 * np.frexp(np.arange(count))[1] - 1, np.int32)


def _cheapest_endings(data: bytes) -> list[tuple[int, int]]:
    """For each prefix of `data`: the last offset of its shortest stream, and where that was set.

    The cost of what follows depends only on the last offset, so one state for each offset is
    enough for an optimal parse. NumPy steps all of them at once.
    """
    size, window = len(data), min(len(data), WINDOW)
    gamma = _gamma_bits(size + WINDOW)
    literal_bits = 1 + gamma + 8 * np.arange(len(gamma), dtype=np.int32)
    offset_bits = 9 + gamma[np.arange(window) // 128 + 1]
    backwards = np.concatenate([np.frombuffer(data, np.uint8)[::-1], [-1]]).astype(np.int16)
    best = np.zeros(size + 1, np.int32)
    # By offset: the last match's cost, end and origin, then the literals' before the present match.
    state = np.zeros((6, window), np.int32)
    state[[0, 3]] = NEVER
    state[0, 0], state[2, 0] = -1, FROM_START
    endings = []
    with counting("compressing", size) as show:
        for at, byte in enumerate(data):
            reach = max(1, min(at, window))
            cost, end, origin, before, origin_before, run = state[:, :reach]
            same = backwards[size - at : size - at + reach] == byte
            run += 1
            run *= same
            totals = cost + literal_bits.take(at + 1 - end)
            np.copyto(before, totals, where=~same)
            np.copyto(origin_before, origin, where=~same)
            if len(hits := np.flatnonzero(same)):
                runs = run[hits]
                longest = int(runs.max())
                # fresh[n]: the cheapest stream that ends in a new match of at most n bytes.
                exact = np.full(longest + 1, NEVER, np.int32)
                exact[2:] = best[at + 1 - longest : at][::-1] + gamma[1:longest]
                fresh = np.minimum.accumulate(exact)
                length = np.maximum.accumulate(np.arange(longest + 1) * (exact == fresh))
                new, repeat = fresh[runs] + offset_bits[hits], before[hits] + 1 + gamma[runs]
                totals[hits] = cost[hits] = np.minimum(new, repeat)
                origin[hits] = np.where(new < repeat, at + 1 - length[runs], origin_before[hits])
                end[hits] = at + 1
            chosen = int(totals.argmin())
            best[at + 1] = totals[chosen]
            endings.append((chosen + 1, int(origin[chosen])))
            if at % 1024 == 0:
                show(at)
    return endings


def _blocks(data: bytes) -> Iterator[Block]:
    endings = _cheapest_endings(data)
    stretches = []
    end = len(data)
    while end:
        offset, origin = endings[end - 1]
        stretches.append((offset, max(origin, 0), end))
        end = max(origin, 0)
    # While one offset holds, every byte that it matches is copied and every other is a literal.
    for offset, start, end in reversed(stretches):
        matched = (at >= offset and data[at] == data[at - offset] for at in range(start, end))
        for copied, group in groupby(matched):
            yield offset * copied, len(list(group))


class _Writer:
    def __init__(self) -> None:
        self.stream = bytearray()
        self._bits_at = self._mask = 0

    def bits(self, values: list[int]) -> None:
        for value in values:
            if not self._mask:
                self._bits_at, self._mask = len(self.stream), 0x80
                self.stream.append(0)
            self.stream[self._bits_at] |= self._mask * value
            self._mask >>= 1


def _gamma(number: int, invert: bool = False) -> list[int]:
    return [*(bit for digit in bin(number)[3:] for bit in (0, int(digit) ^ invert)), 1]


def encode(data: bytes) -> bytes:
    """The shortest stream for `data` whose offsets are within WINDOW."""
    writer = _Writer()
    at, last_offset, after_literals = 0, 1, False
    for offset, length in _blocks(data):
        if not offset:
            writer.bits([0] * bool(at) + _gamma(length))
            writer.stream += data[at : at + length]
        elif offset == last_offset and after_literals:
            writer.bits([0, *_gamma(length)])
        else:
            first, *rest = _gamma(length - 1)
            writer.bits([1, *_gamma((offset + 127) // 128, invert=True)])
            writer.stream.append(-offset % 128 << 1 | first)
            writer.bits(rest)
        at, last_offset, after_literals = at + length, offset or last_offset, not offset
    writer.bits([1, *_gamma(END, invert=True)])
    return bytes(writer.stream)


def compress(data: bytes) -> bytes:
    """Like `encode`, but remembered in the user's cache."""
    if not 0 < len(data) <= MAX_BYTES:
        raise ForgeError(
            f"cannot compress {len(data):,} bytes as one stream; the limit is {MAX_BYTES:,}",
            fix="split the image into parts that the Game Boy has the memory to unpack",
        )
    path = cache_folder("zx0-1", hashlib.sha256(data).hexdigest())
    with suppress(OSError):
        entry = path.read_bytes()
        if entry[4:] and zlib.crc32(entry[4:]) == int.from_bytes(entry[:4]):
            return entry[4:]
    stream = encode(data)
    with suppress(ForgeError):
        write_whole(path, zlib.crc32(stream).to_bytes(4) + stream)
    return stream
