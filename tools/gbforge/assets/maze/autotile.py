"""Chooses each cell's tile from its neighbours."""

from gbforge.assets.maze.model import Maze, Point

# Clockwise from the top, so that each corner lies between its two sides.
AROUND = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]


def _without_loose_corners(mask: int) -> int:
    """A corner shows only when both of its sides are joined."""
    for corner in (1, 3, 5, 7):
        if not (mask >> (corner - 1) & mask >> (corner + 1) % 8 & 1):
            mask &= ~(1 << corner)
    return mask


BLOB_MASKS = sorted({_without_loose_corners(mask) for mask in range(256)})
"""The 47 neighbourhoods that look different, in the order of their tiles."""


def _tile(maze: Maze, point: Point) -> int:
    cell = maze[point]
    if not cell.autotile:
        return cell.tile
    joined = (cell.name, *cell.joins)
    mask = 0
    for bit, (step_x, step_y) in enumerate(AROUND[::2] if cell.autotile == 16 else AROUND):
        x, y = point[0] + step_x, point[1] + step_y
        if 0 <= x < maze.width and 0 <= y < maze.height and maze[x, y].name in joined:
            mask |= 1 << bit
    if cell.autotile == 16:
        return cell.tile + mask
    return cell.tile + BLOB_MASKS.index(_without_loose_corners(mask))


def choose_tiles(maze: Maze) -> list[int]:
    """Each cell's place in the tile set."""
    return [_tile(maze, point) for point in maze.points()]
