"""Deeper's rules and picture, stated again without reference to how the ROM does them."""

from collections import deque, namedtuple
from functools import cache

import numpy as np
from PIL import Image

from tests.support import ROOT

ASSETS = ROOT / "assets" / "deeper"

Level = namedtuple("Level", "side ghosts cooldown stamina_frames radius")
LEVELS = {
    1: Level(7, 1, 60, 60, 2),
    2: Level(9, 2, 53, 72, 2),
    3: Level(11, 3, 46, 84, 2),
    4: Level(13, 4, 39, 96, 2),
    5: Level(15, 5, 32, 108, 2),
    6: Level(17, 6, 25, 120, 2),
    7: Level(19, 7, 18, 132, 1),
    8: Level(21, 8, 11, 144, 1),
}

WALL, FLOOR, HATCH = range(3)
START = (1, 1)
DIRECTIONS = {"right": (1, 0), "down": (0, 1), "left": (-1, 0), "up": (0, -1)}
"""By button, in the order in which ghosts break ties."""

CAMERA = (80, 72)
VIEW_HEIGHT = 128
BAR_LEFT, BAR_ROW, MARK_ROW = 56, 137, 134
BLACK = 3


def ahead(cell, button, cells=1):
    dx, dy = DIRECTIONS[button]
    return cell[0] + cells * dx, cell[1] + cells * dy


def chebyshev(a, b):
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def pixel_position(cell):
    return (cell[0] - cell[1]) * 16, (cell[0] + cell[1]) * 8


def is_open(maze, cell):
    x, y = cell
    return 0 <= x < len(maze) and 0 <= y < len(maze) and maze[y][x] != WALL


def cells_of(maze, *kinds):
    return [(x, y) for y, row in enumerate(maze) for x, kind in enumerate(row) if kind in kinds]


def routes_from(maze, start):
    """The buttons of a shortest walk to each cell that can be reached."""
    routes = {start: []}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        for button in DIRECTIONS:
            step = ahead(cell, button)
            if is_open(maze, step) and step not in routes:
                routes[step] = [*routes[cell], button]
                queue.append(step)
    return routes


def ghost_move(maze, ghost, player, radius):
    """The cell that a rested ghost makes for, which is its own if it stays."""

    def squared(cell):
        return (cell[0] - player[0]) ** 2 + (cell[1] - player[1]) ** 2

    if chebyshev(ghost, player) > radius:
        return ghost
    steps = [ahead(ghost, button) for button in DIRECTIONS]
    return min([ghost, *(step for step in steps if is_open(maze, step))], key=squared)


@cache
def shades_of(name, shades=(0, 1, 2, 3)):
    """A PNG's colours, from light to dark, as `shades`. Transparent pixels are -1."""
    image = Image.open(ASSETS / name).convert("RGBA")
    grey, opaque = np.asarray(image.convert("L")), np.asarray(image)[..., 3] > 0
    result = np.full(grey.shape, -1)
    for shade, value in zip(shades, np.unique(grey[opaque])[::-1], strict=True):
        result[opaque & (grey == value)] = shade
    return result


def _cell_under(px, py):
    """The isometric projection, inverted, for the centres of pixels."""
    across, down = (px + 0.5) / 32, (py + 0.5) / 16
    return np.rint(down + across).astype(int), np.rint(down - across).astype(int)


class Floor:
    """Paints the lit cells back to front, round the light's own cell."""

    WIDTH, HEIGHT = 256, 192

    def __init__(self, maze, light, radius):
        self.origin = pixel_position(light)
        self.pixels = np.full((self.HEIGHT, self.WIDTH), BLACK)
        span = range(-radius, radius + 1)
        lit = {(x, y): (light[0] + x, light[1] + y) for x in span for y in span}
        pits = {offset for offset, cell in lit.items() if not is_open(maze, cell)}
        for offset in sorted(lit.keys() - pits, key=sum):
            x, y = lit[offset]
            gaps = [step for step in _AROUND if (offset[0] + step[0], offset[1] + step[1]) in pits]
            dim = chebyshev(offset, (0, 0)) == radius
            picture = _cell_picture(dim, maze[y][x] == HATCH, tuple(gaps))
            px, py = pixel_position(offset)
            left, top = self.WIDTH // 2 + px - 16, self.HEIGHT // 2 + py - 8
            np.copyto(self.pixels[top : top + 24, left : left + 32], picture, where=picture >= 0)

    def view(self, position):
        """The screen above the panel when the player's feet are at `position`."""
        left = self.WIDTH // 2 + position[0] - self.origin[0] - CAMERA[0]
        top = self.HEIGHT // 2 + position[1] - self.origin[1] - CAMERA[1]
        return self.pixels[top : top + VIEW_HEIGHT, left : left + 160]


_AROUND = [*DIRECTIONS.values(), (1, 1)]


@cache
def _cell_picture(dim, hatch, gaps):
    """32x24, with -1 where it leaves the screen alone. `gaps` are the neighbours that are pits."""
    plain, edged, lid = np.hsplit(np.vsplit(shades_of("floor.png"), 2)[dim], 3)
    py, px = np.mgrid[-8:16, -16:16]
    x, y = _cell_under(px, py)
    top = (x == 0) & (y == 0)
    picture = np.where(top, plain, -1)
    in_a_pit = np.any([(x == dx) & (y == dy) for dx, dy in gaps], axis=0)
    quarters = {
        (1, 0): (px >= 0) & (py >= 0),
        (0, 1): (px < 0) & (py >= 0),
        (-1, 0): (px < 0) & (py < 0),
        (0, -1): (px >= 0) & (py < 0),
    }
    for gap in set(gaps) & quarters.keys():
        picture = np.where(quarters[gap] & (top | in_a_pit & (py >= 0)), edged, picture)
    if hatch:
        picture = np.where(abs(px + 0.5) + 2 * abs(py + 0.5) < 14, lid, picture)
    return picture


def paste(screen, sprite, left, top):
    """Draws the opaque pixels of `sprite`, clipped to the screen."""
    for y, x in zip(*np.nonzero(sprite >= 0), strict=True):
        if 0 <= top + y < screen.shape[0] and 0 <= left + x < screen.shape[1]:
            screen[top + y, left + x] = sprite[y, x]


def player_picture(button, pose=0):
    row = list(DIRECTIONS).index(button)
    return shades_of("player.png", (0, 2, 3))[32 * row :][:32, 16 * pose :][:, :16]


def ghost_pictures():
    return np.hsplit(shades_of("ghost.png", (0, 1, 3)), 3)
