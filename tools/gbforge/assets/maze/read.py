"""Text and CSV files as rectangular grids of cells."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from pathlib import Path

from gbforge.assets.delimited import DELIMITERS, refuse_workbook, split_rows
from gbforge.assets.maze.from_tiled import tiled_rows
from gbforge.assets.maze.model import BLANK, Maze, Point, SourceRow, row_error
from gbforge.errors import ForgeError
from gbforge.files import read_text
from gbforge.project.maze import MAX_SIDE_CELLS, CellSpec, MazeSpec

MAX_FILE_BYTES = 2**20


def _text_rows(path: Path, spec: MazeSpec) -> Iterator[SourceRow]:
    for number, line in enumerate(read_text(path, MAX_FILE_BYTES).split("\n"), 1):
        if not _is_comment(line, spec):
            symbols = line.rstrip() + BLANK * (len(line) - len(line.rstrip()))
            yield SourceRow(list(symbols), number, line)


def _csv_rows(path: Path, spec: MazeSpec) -> Iterator[SourceRow]:
    text = read_text(path, MAX_FILE_BYTES)
    for row in split_rows(path, text, max(DELIMITERS, key=text.count)):
        if not (_is_comment(row.cell(0), spec) or row.text.startswith("sep=")):
            yield SourceRow([cell or BLANK for cell in row.cells], row.line, row.text, row)


def _is_comment(line: str, spec: MazeSpec) -> bool:
    return line.startswith("//") and "/" not in spec.legend


READERS: dict[str, Callable[[Path, MazeSpec], Iterator[SourceRow]]] = {
    **dict.fromkeys((".txt", ".maze"), _text_rows),
    **dict.fromkeys((".csv", ".tsv"), _csv_rows),
    **dict.fromkeys((".tmx", ".tmj", ".json"), tiled_rows),
}


def read_maze(path: Path, spec: MazeSpec) -> Maze:
    """The grid, with the blanks that an editor stripped from the ends of rows put back."""
    refuse_workbook(path)
    if path.suffix.lower() == ".png":
        fix = "write the maze as text or CSV, or list the picture under [maps]"
        raise ForgeError("this is a picture, not a maze table", path=path, fix=fix)
    rows = _maze_rows(path, READERS.get(path.suffix.lower(), _text_rows)(path, spec), spec)
    width = spec.width or max(map(_size, rows))
    meanings = _meanings(spec)
    grid = []
    for y, row in enumerate(rows):
        written = _length(row) if BLANK in meanings else _size(row)
        cells = [_cell(path, rows, (x, y), meanings, spec) for x in range(written)]
        if len(cells) > width or (len(cells) < width and BLANK not in meanings):
            raise _ragged(path, row, rows, spec)
        grid.append(cells + [meanings[BLANK] for _ in range(width - len(cells))])
    if spec.height and len(rows) != spec.height:
        raise row_error(
            path,
            rows,
            (0, min(spec.height, len(rows) - 1)),
            f"the maze has {len(rows)} rows and must have {spec.height}",
            "add or remove rows",
        )
    return Maze(path, spec, grid, rows)


def _length(row: SourceRow) -> int:
    """Without trailing blanks."""
    length = len(row.symbols)
    while length and row.symbols[length - 1] == BLANK:
        length -= 1
    return length


def _size(row: SourceRow) -> int:
    """Trailing blanks count only in a Tiled map, where no editor adds or strips them."""
    return _length(row) if row.line else len(row.symbols)


def _maze_rows(path: Path, lines: Iterable[SourceRow], spec: MazeSpec) -> list[SourceRow]:
    rows: list[SourceRow] = []
    for row in lines:
        size = _size(row)
        if rows or size:
            rows.append(row)
        if size and max(len(rows), size) > MAX_SIDE_CELLS:
            message = f"a maze has at most {MAX_SIDE_CELLS} rows of {MAX_SIDE_CELLS} cells"
            raise ForgeError(message, path=path, line=row.line, fix="split it into several")
    # A Tiled map has no lines, and states its own size.
    if rows and rows[0].line is None:
        return rows
    while rows and not _length(rows[-1]):
        rows.pop()
    if not rows:
        raise ForgeError("the maze is empty", path=path, fix=f"draw it with {_symbols(spec)}")
    written = [row for row in rows if _length(row)]
    double_spaced = len(written) > 2 and len(rows) >= 2 * len(written) - 1
    if len(written) == spec.height or double_spaced:
        return written
    if not _has_open_tunnels(spec):
        return rows if len(rows) == spec.height else written
    if not spec.height:
        _refuse_doubtful_rows(path, rows)
    return rows


def _has_open_tunnels(spec: MazeSpec) -> bool:
    return BLANK in spec.legend and spec.wrap in ("horizontal", "both")


def _refuse_doubtful_rows(path: Path, rows: list[SourceRow]) -> None:
    """Only a line typed out in spaces is surely a corridor: spreadsheets pad any empty row."""
    width = max(map(_length, rows))
    for row in rows:
        if not _length(row) and (row.delimited or len(row.symbols) < width):
            raise ForgeError(
                "this empty row may be a stray one, or a corridor from edge to edge",
                path=path,
                line=row.line,
                fix=f"delete it, or keep it by giving the maze `height = {len(rows)}` in game.toml",
            )


def _meanings(spec: MazeSpec) -> dict[str, CellSpec]:
    """A CSV cell may hold a kind's name, and letter case matters only where the legend uses it."""
    loose = {text.casefold(): cell for text, cell in (spec.kinds | spec.legend).items()}
    return loose | spec.legend


def _cell(
    path: Path, rows: list[SourceRow], point: Point, meanings: dict[str, CellSpec], spec: MazeSpec
) -> CellSpec:
    symbol = rows[point[1]].symbols[point[0]]
    if cell := meanings.get(symbol) or meanings.get(symbol.casefold()):
        return cell
    fix = f"use one of {_symbols(spec)}, or add it to the legend in game.toml"
    if point[1] == 0 and rows[0].line and "/" not in spec.legend:
        fix += "; start a title with //"
    raise row_error(path, rows, point, f"{symbol!r} is not in the legend", fix)


def _symbols(spec: MazeSpec) -> str:
    return ", ".join(f"{symbol!r} ({cell.name})" for symbol, cell in spec.legend.items())


def _ragged(path: Path, row: SourceRow, rows: list[SourceRow], spec: MazeSpec) -> ForgeError:
    """Blames the odd row out: one long row makes all the others look short."""
    lengths = Counter(map(_length, rows))
    width = spec.width or max(lengths, key=lambda length: (lengths[length], length))
    if _length(row) == width:
        row = max(rows, key=_length)
    length = _length(row)
    fix = f"{'add' if length < width else 'remove'} {abs(width - length)}"
    if length < width and _has_open_tunnels(spec):
        fix += ", or if it ends in a tunnel, open the tunnel's other end"
    return row_error(
        path,
        rows,
        (min(length, width), rows.index(row)),
        f"the row has {length} cells and the maze {width}",
        fix,
    )


def check_short_rows(maze: Maze) -> None:
    """Tell a row that lost a cell from one that lost only trailing blanks.

    Blanks at the right edge make sense opposite an opening at the left edge, or walled off from
    the corridors.
    """
    for y, row in enumerate(maze.source):
        written = len(row.symbols)
        if written < maze.width and maze[0, y].solid:
            around = product(range(written - 1, maze.width), range(y - 1, y + 2))
            if any(_is_corridor(maze, x, near) for x, near in around):
                raise _ragged(maze.path, row, maze.source, maze.spec)


def _is_corridor(maze: Maze, x: int, y: int) -> bool:
    return (x, y) in maze.walkable and (maze.start is not None or x < _length(maze.source[y]))
