"""The rules that a legend sets for its mazes."""

from gbforge.assets.maze.model import STEPS, Maze
from gbforge.assets.maze.read import check_short_rows
from gbforge.project.maze import CellSpec


def validate(maze: Maze) -> None:
    check_short_rows(maze)
    for kind in maze.spec.kinds.values():
        _check_count(maze, kind)
    _check_tunnels(maze)
    for point, cell in maze.cells.items():
        if cell.reachable and point not in maze.walkable:
            raise maze.error(
                point,
                f"this {cell.name} cannot be reached from the start",
                "open a way to it, or remove it",
            )


def _check_count(maze: Maze, kind: CellSpec) -> None:
    points = maze.positions[kind.name]
    exact = 1 if kind.start else kind.count
    least, most = (kind.min_count, kind.max_count) if exact is None else (exact, exact)
    symbol = next(symbol for symbol, cell in maze.spec.legend.items() if cell == kind)
    found = f"the maze has {len(points) or 'no'} {kind.name} ({symbol!r})"
    if len(points) < least:
        need = f"{least}" if least == most else f"at least {least}"
        raise maze.error((0, 0), f"{found} and needs {need}", f"put {symbol!r} in a cell")
    if most is not None and len(points) > most:
        fix = "remove this one"
        if most == 1:
            row = maze.source[points[0][1]]
            place = f"line {row.line}, column {row.column(points[0][0])}"
            fix += f" or the one at {place if row.line else points[0]}"
        raise maze.error(points[most], f"{found} and the limit is {most}", fix)


def _check_tunnels(maze: Maze) -> None:
    columns, rows = (0, maze.width - 1), (0, maze.height - 1)
    edge = [(x, y) for x, y in maze.walkable if x in columns or y in rows]
    for x, y in sorted(edge, key=lambda point: point[::-1]):
        for direction, (step_x, step_y) in STEPS.items():
            there = maze.beside((x, y), direction)
            if there and there != (x + step_x, y + step_y) and maze[there].solid:
                raise maze.error(
                    (x, y),
                    f"this tunnel has one end: the opposite edge has {maze[there].name}",
                    "open the cell at the opposite edge too, or close this one",
                )
