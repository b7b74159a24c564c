"""CSV text as rows that remember where each cell was written."""

import csv
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from gbforge.errors import ForgeError

DELIMITERS = ",;\t|"
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")


class Row(Struct, frozen=True):
    path: Path
    line: int
    text: str
    """The row's first line, as written."""
    delimiter: str
    cells: list[str]
    """Without the quotes and the white space around them."""

    def cell(self, index: int) -> str:
        """Spreadsheets leave out the empty cells at the end of a row."""
        return self.cells[index] if index < len(self.cells) else ""

    def column(self, index: int) -> int:
        """Where in `text` a cell starts, from 1."""
        quoted = False
        for position, character in enumerate(self.text):
            if index == 0 and character != " ":
                return position + 1
            if character == '"':
                quoted = not quoted
            elif character == self.delimiter and not quoted:
                index -= 1
        return len(self.text) + 1

    def error(self, index: int, message: str, fix: str) -> ForgeError:
        return ForgeError(
            message,
            path=self.path,
            line=self.line,
            column=self.column(index),
            excerpt=self.text,
            fix=fix,
        )


def refuse_workbook(path: Path) -> None:
    """Reading one as text would blame its encoding."""
    if path.suffix.lower() in WORKBOOKS:
        raise ForgeError("this is a workbook, not text", path=path, fix="export the sheet as CSV")


def split_rows(path: Path, text: str, delimiter: str) -> Iterator[Row]:
    """Every row of `text`, blank ones too."""
    lines = text.split("\n")
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    start = 0
    try:
        for cells in reader:
            row = Row(path, start + 1, lines[start], delimiter, [cell.strip() for cell in cells])
            # A quote that is never closed would take the remaining rows for one cell.
            if reader.line_num == len(lines) and cells and cells[-1].endswith("\n"):
                raise row.error(len(cells) - 1, "this quote is never closed", 'close it with "')
            yield row
            start = reader.line_num
    except csv.Error as error:
        raise ForgeError(
            f"this is not CSV: {error}", path=path, line=start + 1, fix="export the sheet as CSV"
        ) from None
