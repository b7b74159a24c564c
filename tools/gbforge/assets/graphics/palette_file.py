"""Palettes as editors and Lospec save them: GIMP's .gpl, JASC's .pal, and lists of hex colours."""

import re
from pathlib import Path

from gbforge.assets.graphics.colors import MAX_COLORS, Color
from gbforge.errors import ForgeError
from gbforge.files import read_text

MAX_FILE_BYTES = 2**16
DECIMAL = re.compile(r"([0-9]{1,3})\s+([0-9]{1,3})\s+([0-9]{1,3})(?:\s+([0-9]{1,3})\b)?(?:\s.*)?")
HEXADECIMAL = re.compile(r"(?:#|0x)?([0-9a-f]{6})", re.IGNORECASE)
GIMP_HEADER = re.compile(r"#|(name|columns|channels):", re.IGNORECASE)


def _bad_line(path: Path, number: int, line: str, example: str) -> ForgeError:
    return ForgeError(
        "this line is not a colour",
        path=path,
        line=number,
        excerpt=line[:80],
        fix=f"write one colour a line, like {example}",
    )


def _decimal(path: Path, number: int, line: str, has_alpha: bool) -> Color | None:
    match = DECIMAL.fullmatch(line)
    if not match or max(levels := [int(level) for level in match.groups()[:3]]) > 255:
        raise _bad_line(path, number, line, "255 128 0")
    return None if has_alpha and match[4] == "0" else int.from_bytes(levels)


def _hexadecimal(path: Path, number: int, line: str) -> Color:
    match = HEXADECIMAL.fullmatch(line)
    if not match:
        raise _bad_line(path, number, line, "ff8000")
    return int(match[1], 16)


def read_palette_file(path: Path) -> list[list[Color | None]]:
    """The file's colours in groups of four. None is a transparent entry."""
    numbered = enumerate(read_text(path, MAX_FILE_BYTES).split("\n"), 1)
    lines = [(number, line.strip()) for number, line in numbered if line.strip()]
    heading = lines[0][1].lower() if lines else ""
    colors: list[Color | None]
    if heading == "gimp palette":
        has_alpha = any(re.fullmatch(r"channels:\s*rgba", line.lower()) for _, line in lines)
        entries = [entry for entry in lines[1:] if not GIMP_HEADER.match(entry[1])]
        colors = [_decimal(path, *entry, has_alpha) for entry in entries]
    elif heading == "jasc-pal":
        colors = [_decimal(path, *entry, has_alpha=True) for entry in lines[3:]]
    else:
        colors = [_hexadecimal(path, *entry) for entry in lines if not entry[1].startswith(";")]
    if not 0 < len(colors) <= MAX_COLORS:
        raise ForgeError(
            f"the file has {len(colors)} colours; it must have 1 to {MAX_COLORS}",
            path=path,
            fix="list up to eight palettes of four colours",
        )
    return [colors[start : start + 4] for start in range(0, len(colors), 4)]
