"""Chooses each cell's tile from its neighbours."""

from gbforge.assets.maze.model import Maze

# Clockwise from the top, so that each corner lies between its two sides.
_STEPS = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
AROUND = [(1 << number, *step) for number, step in enumerate(_STEPS)]


def _without_loose_corners(mask: int) -> int:
    """A corner shows only when both of its sides are joined."""
    for corner in (1, 3, 5, 7):
        sides = 1 << (corner - 1) | 1 << (corner + 1) % 8
        if mask & sides != sides:
            mask &= ~(1 << corner)
    return mask


BLOB_MASKS = sorted({_without_loose_corners(mask) for mask in range(256)})
"""The 47 neighbourhoods that look different, in the order of their tiles."""


TILE_OFFSETS = {
    16: [sum((mask >> 2 * side & 1) << side for side in range(4)) for mask in range(256)],
    47: [BLOB_MASKS.index(_without_loose_corners(mask)) for mask in range(256)],
}
"""For each kind of set, the tile that each set of eight neighbours takes."""


def choose_tiles(maze: Maze) -> list[int]:
    """Each cell's place in the tile set."""
    tiles = {point: cell.tile for point, cell in maze.cells.items()}
    for kind in maze.spec.kinds.values():
        if not kind.autotile:
            continue
        offsets = TILE_OFFSETS[kind.autotile]
        joined = {point for name in (kind.name, *kind.joins) for point in maze.positions[name]}
        for x, y in maze.positions[kind.name]:
            mask = sum([bit for bit, right, down in AROUND if (x + right, y + down) in joined])
            tiles[x, y] += offsets[mask]
    return list(tiles.values())
