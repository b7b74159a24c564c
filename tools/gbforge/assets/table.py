"""CSV tables as typed rows or named constants."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from pathlib import Path

from msgspec import Struct

from gbforge.assets.delimited import DELIMITERS, Row, refuse_workbook, split_rows
from gbforge.assets.model import Asset, Context
from gbforge.errors import ForgeError, suggest
from gbforge.files import read_text
from gbforge.project.c_language import INTEGER_RANGES
from gbforge.project.table import TableSpec, ValueSpec

TRUTH = {"true": 1, "yes": 1, "y": 1, "1": 1, "false": 0, "no": 0, "n": 0, "0": 0}
MAX_ROWS = 32768
"""The most that a ROM could address, at one byte a row."""
ROWS_BEFORE_HEADER = 100

Value = int | str


class Table(Struct, frozen=True):
    """The `data` of a table asset. A table of constants has one row."""

    path: Path
    rules: dict[str, ValueSpec]
    rows: list[dict[str, Value]]
    """The values as C stores them: scaled, and with choices as numbers."""
    constants: bool


def load_table(name: str, spec: TableSpec, context: Context) -> Asset:
    return Asset(name, read_table(spec), template="table")


def read_table(spec: TableSpec) -> Table:
    rules = spec.rules
    rows = [_read_constants(spec.file, rules)] if spec.constants else _read_rows(spec.file, rules)
    return Table(spec.file, rules, rows, bool(spec.constants))


def _key(name: str) -> str:
    """'Ghost speed' in a spreadsheet is ghost_speed in C."""
    return re.sub(r"[\s_-]+", "_", name).casefold()


def _is_remark(row: Row) -> bool:
    """A broken formula starts with # too, and must not make its row vanish."""
    return not any(row.cells) or bool(re.match(r"#(?!N/A|[A-Z/0]+[!?])", row.cells[0]))


def _read_body(path: Path, names: list[str]) -> tuple[dict[str, int], Iterator[Row]]:
    """Where each named column is, and the rows below the header.

    The header is the row that names most of the columns. That settles the delimiter too, and
    passes over any title.
    """
    refuse_workbook(path)
    text = read_text(path)
    keys = {_key(name) for name in names}
    candidates: list[Row] = []
    fault = None
    for delimiter in DELIMITERS:
        try:
            rows = islice(split_rows(path, text, delimiter), ROWS_BEFORE_HEADER)
            candidates.extend(row for row in rows if any(row.cells))
        except ForgeError as error:
            fault = fault or error
    if not candidates:
        raise fault or ForgeError(
            "the table is empty", path=path, fix=f"start it with the header {','.join(names)}"
        )
    # A header may look like a remark: # is a usual name for a column of row numbers.
    header = max(
        candidates, key=lambda row: (len(keys & set(map(_key, row.cells))), not _is_remark(row))
    )
    found = [_key(cell) for cell in header.cells]
    for name in names:
        if _key(name) not in found:
            raise _missing_column(header, name, names)
        if found.count(_key(name)) > 1:
            again = found.index(_key(name), found.index(_key(name)) + 1)
            raise header.error(again, f"the column '{name}' is there twice", "remove one of them")
    return {name: found.index(_key(name)) for name in names}, _rows_below(header, text)


def _missing_column(header: Row, name: str, names: list[str]) -> ForgeError:
    import difflib

    keys = set(map(_key, names))
    spare = {_key(cell): at for at, cell in enumerate(header.cells) if _key(cell) not in keys}
    message = f"the header has no column '{name}'"
    for near in difflib.get_close_matches(_key(name), spare, n=1):
        return header.error(spare[near], message, f"rename this column to '{name}'")
    return header.error(0, message, f"the header needs the columns {','.join(names)}")


def _rows_below(header: Row, text: str) -> Iterator[Row]:
    width = max(index for index, cell in enumerate(header.cells) if cell) + 1
    for row in split_rows(header.path, text, header.delimiter):
        if row.line <= header.line or _is_remark(row) or row.cells == header.cells:
            continue
        for index in range(width, len(row.cells)):
            if row.cells[index]:
                raise row.error(
                    index,
                    f"the row has {len(row.cells)} cells and the header has {width}",
                    f"remove the extra cell, or put quotes round a value with '{row.delimiter}'",
                )
        yield row


def _read_rows(path: Path, rules: dict[str, ValueSpec]) -> list[dict[str, Value]]:
    places, body = _read_body(path, list(rules))
    rows: list[dict[str, Value]] = []
    for row in body:
        if len(rows) == MAX_ROWS:
            raise row.error(0, f"the table has more than {MAX_ROWS:,} rows", "split the table")
        rows.append({name: _value(row, places[name], name, rules[name]) for name in rules})
    if not rows:
        raise ForgeError("the table has no rows", path=path, fix="add a row below the header")
    return rows


def _read_constants(path: Path, rules: dict[str, ValueSpec]) -> dict[str, Value]:
    places, body = _read_body(path, ["name", "value"])
    names = {_key(name): name for name in rules}
    values: dict[str, Value] = {}
    for row in body:
        written = row.cell(places["name"])
        name = names.get(_key(written))
        if name is None:
            message = f"'{written}' is not one of this table's constants in game.toml"
            raise row.error(places["name"], message, suggest(written, rules))
        if name in values:
            raise row.error(places["name"], f"'{name}' is set twice", "remove one of the rows")
        values[name] = _value(row, places["value"], name, rules[name])
    for name in rules:
        if name not in values:
            raise ForgeError(f"'{name}' has no value", path=path, fix=f"add a row for {name}")
    return {name: values[name] for name in rules}


class _BadValueError(Exception):
    """Its arguments are what is wrong with a value and how to put it right."""


def _value(row: Row, index: int, name: str, rule: ValueSpec) -> Value:
    text = row.cell(index)
    try:
        if rule.type == "string":
            return _string(text, rule)
        if rule.type == "bool":
            return _word(text, TRUTH)
        if rule.choices:
            return _fit(_word(text, {_key(word): n for n, word in enumerate(rule.choices)}), rule)
        return _fit(_number(text, rule), rule)
    except _BadValueError as error:
        problem, fix = error.args
        found = f"'{text}'" if text else "empty"
        raise row.error(index, f"{name} is {found}, {problem}", fix) from None


def _string(text: str, rule: ValueSpec) -> str:
    if rule.max is not None and len(text) > rule.max:
        raise _BadValueError(f"{len(text)} characters where the limit is {rule.max}", "shorten it")
    if rule.min is not None and len(text) < rule.min:
        raise _BadValueError(f"{len(text)} characters where the minimum is {rule.min}", "add more")
    return text


def _word(text: str, meanings: dict[str, int]) -> int:
    if _key(text) not in meanings:
        raise _BadValueError("which is not one of its choices", suggest(text, meanings))
    return meanings[_key(text)]


def _number(text: str, rule: ValueSpec) -> Fraction:
    text = text.lower().replace("\N{MINUS SIGN}", "-").removeprefix("'")
    if re.fullmatch(r"[-+]?(0x[0-9a-f]{1,16}|0b[01]{1,64})", text):
        return Fraction(int(text, 0))
    if re.fullmatch(r"[-+]?[1-9][0-9]{0,2}([\s_'][0-9]{3}){1,5}", text):
        return Fraction(re.sub(r"[\s_']", "", text))
    # A point is a decimal point wherever fractions are expected. Elsewhere 1.000 may be a thousand.
    if re.fullmatch(r"[-+]?[1-9][0-9]{0,2}([.,][0-9]{3})+", text) and (
        "," in text or not rule.scale
    ):
        raise _BadValueError(
            "where the separator could mark thousands or a fraction",
            f"write {re.sub('[.,]', '', text)}, or a fraction with a decimal point",
        )
    if not re.fullmatch(r"[-+]?([0-9]{1,20}|[0-9]{0,20}[.,][0-9]{1,20})(e[-+]?[0-9]{1,2})?", text):
        raise _BadValueError("which is not a number", "write digits only, such as 42 or 0x2A")
    return Fraction(text.replace(",", "."))


def _fit(number: Fraction | int, rule: ValueSpec) -> int:
    """`number` as its C type stores it."""
    if rule.min is not None and float(number) < rule.min:
        raise _BadValueError(f"below its minimum of {rule.min}", f"use {rule.min} or more")
    if rule.max is not None and float(number) > rule.max:
        raise _BadValueError(f"above its maximum of {rule.max}", f"use {rule.max} or less")
    if not rule.scale and number.denominator != 1:
        raise _BadValueError(
            f"but {rule.type} holds whole numbers", "round it, or give it a scale in game.toml"
        )
    stored = round(number * Fraction(rule.scale or 1))
    limits = INTEGER_RANGES[rule.type]
    if stored not in limits:
        scaled = f"{stored} once scaled, " if rule.scale else ""
        raise _BadValueError(
            f"{scaled}but {rule.type} holds {limits[0]} to {limits[-1]}",
            "change the value, or give it a wider type in game.toml",
        )
    return stored
