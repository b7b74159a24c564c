"""The pixels that each frame of a move covers."""

from collections.abc import Mapping
from itertools import pairwise

DIRECTIONS = [(1, 0), (0, 1), (-1, 0), (0, -1)]
PIXELS_ACROSS_A_CELL = 16

Move = tuple[int, ...]
"""As rules/walker.h describes it."""


def _move(dx: int, dy: int, cells: int, frames: int) -> Move:
    # Rounded up, so that even a slow move shows in its first frame.
    across = [-(-cells * PIXELS_ACROSS_A_CELL * frame // frames) for frame in range(frames + 1)]
    move = [frames, dx * cells, dy * cells]
    for before, after in pairwise(across):
        move += [(dx - dy) * (after - before), (dx + dy) * (after // 2 - before // 2)]
    return tuple(move)


def gaits(tuning: Mapping[str, int]) -> dict[str, list[Move]]:
    sizes = {
        "walk": (1, tuning["walk_frames"]),
        "run": (1, tuning["run_frames"]),
        "jump": (2, tuning["jump_frames"]),
        "drift": (1, tuning["ghost_step_frames"]),
    }
    return {name: [_move(*way, *size) for way in DIRECTIONS] for name, size in sizes.items()}


def jump_arc(frames: int) -> list[int]:
    return [frame * (frames - frame) // 4 for frame in range(frames)]
