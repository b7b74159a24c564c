"""Finds the line of a key in TOML text, which tomllib does not report."""

import re
from collections.abc import Sequence

_KEY = r"""(?:[\w-]+|"[^"]*"|'[^']*')"""
_DOTTED = rf"({_KEY}(?:\s*\.\s*{_KEY})*)"
_TABLE = re.compile(rf"\s*\[\[?\s*{_DOTTED}\s*\]\]?\s*(?:#.*)?$")
_ASSIGNMENT = re.compile(rf"\s*{_DOTTED}\s*=")


def plain_key(key: str) -> str:
    """game.toml forgives a key's letter case, and - for _."""
    return key.lower().replace("-", "_")


def _parts(dotted: str) -> list[str]:
    return [part.strip("\"'") for part in re.findall(_KEY, dotted)]


def line_of(text: str, keys: Sequence[str]) -> int | None:
    """The first line that names the most of `keys`, from 1. Their own spelling settles a tie."""
    wanted = list(map(plain_key, keys))
    best_line, best = None, (0, True)
    table: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        if header := _TABLE.match(line):
            named = table = _parts(header[1])
        elif assignment := _ASSIGNMENT.match(line):
            named = table + _parts(assignment[1])
        else:
            continue
        depth = min(len(named), len(keys))
        score = depth, named[:depth] == list(keys[:depth])
        if score > best and list(map(plain_key, named[:depth])) == wanted[:depth]:
            best_line, best = number, score
    return best_line
