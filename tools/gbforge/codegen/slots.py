"""Gives blocks of slots (tiles or palettes) one place each, the same in all their scenes."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct


class Block(Struct, frozen=True):
    name: str
    scenes: frozenset[str]
    size: int
    origins: Sequence[int]
    """Where it may start, best first."""
    occupies: Callable[[int, int], int]
    """The slots taken by (origin, size), one bit each."""


class NoRoomError(Exception):
    def __init__(self, block: Block, placed: dict[str, int]) -> None:
        super().__init__(block.name)
        self.block = block
        self.placed = placed


def run_of_bits(first: int, count: int) -> int:
    return ((1 << count) - 1) << first


def _first_fit(blocks: Iterable[Block]) -> dict[str, int]:
    taken: dict[str, int] = defaultdict(int)
    placed: dict[str, int] = {}
    for block in blocks:
        busy = 0
        for scene in block.scenes:
            busy |= taken[scene]
        free = (at for at in block.origins if not block.occupies(at, block.size) & busy)
        origin = next(free, None)
        if origin is None:
            raise NoRoomError(block, placed)
        placed[block.name] = origin
        for scene in block.scenes:
            taken[scene] |= block.occupies(origin, block.size)
    return placed


def place_blocks(blocks: Sequence[Block]) -> dict[str, int]:
    """Each block's origin. Blocks that share a scene never share a slot."""
    # Blocks in many scenes go first, so that each scene's own blocks find one free run.
    order = sorted(blocks, key=lambda block: (len(block.origins) > 1, -len(block.scenes)))
    for _ in blocks:
        try:
            return _first_fit(order)
        except NoRoomError as failure:
            # The block that found no room gets the first pick after those with no choice.
            order.remove(failure.block)
            order.insert(sum(len(block.origins) <= 1 for block in order), failure.block)
    return _first_fit(order)
