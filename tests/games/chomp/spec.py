"""Chomp's rules and mazes, stated without the game's code, its tables or the maze tools."""

from typing import NamedTuple

from tests.support import ROOT

ASSETS = ROOT / "assets/chomp"

COLUMNS, ROWS, CELL = 19, 17, 8
WIDTH = COLUMNS * CELL
RIGHT, LEFT, UP, DOWN = 1, 2, 4, 8
STEPS = {UP: (0, -1), LEFT: (-1, 0), DOWN: (0, 1), RIGHT: (1, 0)}
OPPOSITE = {UP: DOWN, DOWN: UP, LEFT: RIGHT, RIGHT: LEFT}
BUTTONS = {UP: "up", LEFT: "left", DOWN: "down", RIGHT: "right"}

TITLE, READY, PLAYING, DYING, CLEARED, GAME_OVER, PAUSED, DEMO = 0, 1, 2, 3, 4, 5, 6, 8
BLINKY, PINKY, INKY, CLYDE = range(4)
ROAMING, WAITING, LEAVING, EYES = range(4)
CORNERS = [(COLUMNS - 1, 0), (0, 0), (COLUMNS - 1, ROWS - 1), (0, ROWS - 1)]
FULL_SPEED_PX = 7 / 8


class Level(NamedTuple):
    player: int
    player_fright: int
    ghost: int
    ghost_fright: int
    tunnel: int
    elroy_dots: int
    fright_seconds: int
    fruit_points: int
    house_dots: tuple
    idle_seconds: int
    wave_seconds: tuple


def level_rules(level):
    def column(*values):
        return values[min(level, len(values)) - 1]

    def tier(first, second, third):
        return first if level == 1 else second if level < 5 else third

    return Level(
        *tier((80, 90, 75, 50, 40), (90, 95, 85, 55, 45), (100, 100, 95, 60, 50)),
        column(20, 30, 40, 40, 40, 50, 50, 50, 60, 60, 60, 80, 80, 80, 100),
        column(6, 5, 4, 3, 2, 5, 2, 2, 1, 5, 2, 1, 1, 3, 1),
        column(1, 3, 5, 5, 7, 7, 10, 10, 20, 20, 30, 30, 50) * 100,
        column((0, 30, 60), (0, 0, 50), (0, 0, 0)),
        tier(4, 4, 3),
        tier((7, 20, 7, 20, 5, 20, 5), (7, 20, 7, 20, 5), (5, 20, 5, 20, 5)),
    )


class Maze:
    def __init__(self, text):
        rows = [row.ljust(COLUMNS) for row in text.splitlines() if row[:2] != "//"]
        self.symbols = {(x, y): s for y, row in enumerate(rows) for x, s in enumerate(row)}
        self.food = set(self.all(".o"))
        self.exits = {cell: self._exits(cell, "#-") for cell in self.symbols}
        self.corridors = set(self.distances(self.find("S")))

    def all(self, symbols):
        return [cell for cell, symbol in self.symbols.items() if symbol in symbols]

    def find(self, symbol):
        return self.all(symbol)[0]

    def _exits(self, cell, closed):
        around = {way: ((cell[0] + x) % COLUMNS, cell[1] + y) for way, (x, y) in STEPS.items()}
        return {way: to for way, to in around.items() if self.symbols.get(to, "#") not in closed}

    def distances(self, origin, closed="#-"):
        steps, queue = {origin: 0}, [origin]
        for cell in queue:
            for there in self._exits(cell, closed).values():
                if there not in steps:
                    steps[there] = steps[cell] + 1
                    queue.append(there)
        return steps

    def scaled(self, dots):
        return max(int(dots * len(self.food) / 244 + 0.5), min(dots, 1))


MAZES = [Maze(path.read_text()) for path in sorted((ASSETS / "mazes").glob("*.txt"))]


def maze_of(level, mazes=MAZES):
    return mazes[(level - 1) % len(mazes)]


def distance_squared(a, b):
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def target(name, cell, player, heading, blinky, chasing, elroy):
    def ahead(cells):
        return player[0] + cells * STEPS[heading][0], player[1] + cells * STEPS[heading][1]

    if name == BLINKY and (chasing or elroy):
        return player
    if not chasing:
        return CORNERS[name]
    if name == PINKY:
        return ahead(3)
    if name == INKY:
        return tuple(2 * pivot - his for pivot, his in zip(ahead(1), blinky, strict=True))
    return player if distance_squared(cell, player) >= 25 else CORNERS[name]
