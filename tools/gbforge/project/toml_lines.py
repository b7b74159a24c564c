"""Finds the line of a key in TOML text, which tomllib does not report."""

import re
from collections.abc import Sequence

_KEY = r"""(?:[\w-]+|"[^"]*"|'[^']*')"""
_DOTTED = rf"({_KEY}(?:\s*\.\s*{_KEY})*)"
_TABLE = re.compile(rf"\s*\[\[?\s*{_DOTTED}\s*\]\]?\s*(?:#.*)?$")
_ASSIGNMENT = re.compile(rf"\s*{_DOTTED}\s*=")


def _parts(dotted: str) -> list[str]:
    return [part.strip("\"'") for part in re.findall(_KEY, dotted)]


def line_of(text: str, keys: Sequence[str]) -> int | None:
    """The first line that names the most of `keys`, counting from 1."""
    best_line, best_depth = None, 0
    table: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        if header := _TABLE.match(line):
            named = table = _parts(header[1])
        elif assignment := _ASSIGNMENT.match(line):
            named = table + _parts(assignment[1])
        else:
            continue
        depth = min(len(named), len(keys))
        if depth > best_depth and named[:depth] == list(keys[:depth]):
            best_line, best_depth = number, depth
    return best_line
