"""A maze as a grid of cells, and the ways through it."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from gbforge.assets.delimited import Row
from gbforge.errors import ForgeError
from gbforge.project.maze import CellSpec, MazeSpec

BLANK = " "
"""The symbol of an empty cell, in any kind of file."""

Point = tuple[int, int]
"""Column and row, from 0."""

Links = dict[Point, dict[int, Point]]

# GBDK's J_ bits, so that C can test a cell's exits against the joypad.
RIGHT, LEFT, UP, DOWN = 1, 2, 4, 8
STEPS = {UP: (0, -1), LEFT: (-1, 0), DOWN: (0, 1), RIGHT: (1, 0)}
"""In the order that settles ties."""


class SourceRow(Struct, frozen=True):
    """One row of cells as its file has it."""

    symbols: list[str]
    line: int | None
    """None in a Tiled map."""
    text: str
    delimited: Row | None = None
    """Set in a CSV file."""

    def column(self, cell: int) -> int:
        """Where in `text` a cell is, from 1."""
        return self.delimited.column(cell) if self.delimited else cell + 1


class Maze(Struct, frozen=True, dict=True):
    path: Path
    spec: MazeSpec
    grid: list[list[CellSpec]]
    source: list[SourceRow]

    @property
    def width(self) -> int:
        return len(self.grid[0])

    @property
    def height(self) -> int:
        return len(self.grid)

    def __getitem__(self, point: Point) -> CellSpec:
        return self.grid[point[1]][point[0]]

    @cached_property
    def cells(self) -> dict[Point, CellSpec]:
        """Row by row, the order of every array in C."""
        return {(x, y): cell for y, row in enumerate(self.grid) for x, cell in enumerate(row)}

    def points(self) -> Iterable[Point]:
        return self.cells.keys()

    @cached_property
    def positions(self) -> dict[str, list[Point]]:
        """The cells of each kind."""
        found: dict[str, list[Point]] = {name: [] for name in self.spec.kinds}
        for point, cell in self.cells.items():
            found[cell.name].append(point)
        return found

    def beside(self, point: Point, direction: int) -> Point | None:
        """The next cell, through a tunnel if need be. None beyond an edge that does not wrap."""
        step_x, step_y = STEPS[direction]
        x, y = point[0] + step_x, point[1] + step_y
        if 0 <= x < self.width and 0 <= y < self.height:
            return x, y
        if self.spec.wrap in ("both", "horizontal" if step_x else "vertical"):
            return x % self.width, y % self.height
        return None

    @cached_property
    def _links(self) -> tuple[Links, Links]:
        """The moves from each open cell: without gates, and with them."""
        closed = {point: cell.gate for point, cell in self.cells.items() if not cell.solid}
        last_x, last_y = self.width - 1, self.height - 1
        walks: Links = {}
        ways: Links = {}
        for point in closed:
            x, y = point
            if 0 < x < last_x and 0 < y < last_y:
                around: Iterable[Point | None] = (x, y - 1), (x - 1, y), (x, y + 1), (x + 1, y)
            else:
                around = (self.beside(point, direction) for direction in STEPS)
            ways[point] = {way: to for way, to in zip(STEPS, around, strict=True) if to in closed}
            walks[point] = ways[point]
        for gate in filter(closed.get, closed):
            for point in ways[gate].values():
                walks[point] = {way: to for way, to in ways[point].items() if not closed[to]}
        return walks, ways

    def moves(self, point: Point, *, gates: bool = False) -> Mapping[int, Point]:
        """Where one step can lead, by direction."""
        return self._links[gates].get(point, {})

    def distances(self, origins: Iterable[Point], *, gates: bool = False) -> dict[Point, int]:
        """The steps from the nearest of `origins` to every cell that they can reach."""
        steps = dict.fromkeys(origins, 0)
        links, queue = self._links[gates], list(steps)
        for point in queue:
            for there in links[point].values() if point in links else ():
                if there not in steps:
                    steps[there] = steps[point] + 1
                    queue.append(there)
        return steps

    @cached_property
    def start(self) -> Point | None:
        return next((point for point, cell in self.cells.items() if cell.start), None)

    @cached_property
    def walkable(self) -> set[Point]:
        """The cells that exits lead to from the start; without a start, all open cells."""
        if self.start:
            return set(self.distances([self.start]))
        return set(self._links[0])

    def exits(self) -> bytes:
        links = self._links[0]
        return bytes([sum(links.get(point, ())) for point in self.cells])

    def way_to(self, kind: str) -> bytes:
        """Each cell's first step towards the nearest `kind`; 0 on one, and where no way leads."""
        steps = self.distances(self.positions[kind], gates=True)

        first_steps = {}
        for point, count in steps.items():
            for direction, there in self.moves(point, gates=True).items():
                if steps[there] < count:
                    first_steps[point] = direction
                    break
        return bytes([first_steps.get(point, 0) for point in self.cells])

    def error(self, point: Point, message: str, fix: str) -> ForgeError:
        """An error that shows a cell. A game's generator may raise it for rules of its own."""
        return row_error(self.path, self.source, point, message, fix)


def row_error(
    path: Path, rows: list[SourceRow], point: Point, message: str, fix: str
) -> ForgeError:
    row = rows[point[1]]
    if row.line is None:
        return ForgeError(f"cell {point}: {message}", path=path, excerpt=row.text, fix=fix)
    column = row.column(point[0])
    return ForgeError(message, path=path, line=row.line, column=column, excerpt=row.text, fix=fix)
