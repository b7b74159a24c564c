"""What Chomp asks of a maze beyond its legend, and what the build works out for each maze."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from gbforge.assets.maze.model import LEFT, RIGHT, Maze
from gbforge.assets.model import Asset, Context
from gbforge.assets.table import Table
from gbforge.errors import ForgeError

CELL_PX = 8
MAX_DOTS = 255
HOUSE_GHOSTS = ("pinky", "inky", "clyde")


@dataclass(frozen=True)
class Plan:
    """See MazePlan in src/rules/plans.h."""

    dots: int
    fruit_dots: list[int]
    house_dots_after_death: list[int]
    levels: list[tuple[int, list[int]]]
    open_road: list[tuple[int, int]]


def check_border(maze: Maze) -> None:
    for x, y in maze.points():
        if y in (0, maze.height - 1) and (x, y) in maze.walkable:
            raise maze.error(
                (x, y),
                "the outer wall is open here, and tunnels join only the left and right edges",
                "put '#' here",
            )


def check_house(maze: Maze) -> None:
    """A ghost leaves by walking along its row to the door's column, then straight up."""
    door_x, door_y = door = maze.positions["door"][0]
    for name, y, side in (("blinky", door_y - 1, "above"), ("pinky", door_y + 1, "below")):
        if (point := maze.positions[name][0]) != (door_x, y):
            message = f"{name.title()} must start directly {side} the door"
            raise maze.error(point, message, "move the ghost or the door")
    if (door_x, door_y + 1) in maze.walkable:
        message = "the player can walk into the ghost house"
        raise maze.error(door, message, "wall it in, so that this door is the only way")
    for name in HOUSE_GHOSTS:
        x, y = maze.positions[name][0]
        between = range(min(x, door_x), max(x, door_x))
        if y != door_y + 1 or any(maze[column, y].solid for column in between):
            message = f"{name.title()} must start in the house, on Pinky's row"
            raise maze.error((x, y), message, "move the ghost, or remove the wall between them")


def count_dots(maze: Maze) -> int:
    dots = sorted(maze.positions["dot"] + maze.positions["pellet"], key=lambda point: point[::-1])
    if len(dots) > MAX_DOTS:
        message = f"the maze has {len(dots)} dots and pellets, and the limit is {MAX_DOTS}"
        raise maze.error(dots[MAX_DOTS], message, "remove some")
    return len(dots)


def open_road(maze: Maze, y: int) -> tuple[int, int]:
    """A tunnel runs from each edge to the first turning. This is the rest of the row, in pixels."""

    def length(columns: range) -> int:
        turnings = (n for n, x in enumerate(columns) if sum(maze.moves((x, y))) != LEFT | RIGHT)
        return max(1, next(turnings, 1)) if (0, y) in maze.walkable else 0

    left, right = length(range(maze.width)), length(range(maze.width)[::-1])
    return left * CELL_PX, (maze.width - right) * CELL_PX


def plan(maze: Maze, levels: Table, tuning: Table) -> Plan:
    constants = tuning.rows[0]
    dots, reference = count_dots(maze), int(constants["reference_dots"])

    def scaled(count: int | str) -> int:
        nearest = (2 * int(count) * dots + reference) // (2 * reference)
        return min(max(nearest, 1), MAX_DOTS) if count else 0

    return Plan(
        dots,
        [scaled(constants[f"{which}_fruit_dots"]) for which in ("first", "second")],
        [scaled(constants[f"{ghost}_dots_after_death"]) for ghost in HOUSE_GHOSTS],
        [
            (scaled(row["elroy_dots"]), [scaled(row[f"{ghost}_dots"]) for ghost in HOUSE_GHOSTS])
            for row in levels.rows
        ],
        [open_road(maze, y) for y in range(maze.height)],
    )


def check_waves(waves: Table) -> None:
    levels = [int(row["from_level"]) for row in waves.rows]
    if levels[0] != 1 or any(later < earlier for earlier, later in pairwise(levels)):
        raise ForgeError(
            f"from_level runs {', '.join(map(str, levels))}, and must start at 1 and never fall",
            path=waves.path,
            fix="sort the rows by level",
        )


def generate(context: Context) -> Iterator[Asset]:
    mazes: list[Maze] = context.assets["mazes"].data.mazes
    levels, tuning, waves = (context.assets[name].data for name in ("levels", "tuning", "waves"))
    check_waves(waves)
    for maze in mazes:
        check_border(maze)
        check_house(maze)
    yield Asset("plans", [plan(maze, levels, tuning) for maze in mazes])
