"""Object files in ASxxxx's REL format, and the archives that hold them."""

import re
import struct
from pathlib import Path

from msgspec import Struct

ABSOLUTE_FLAG = 0x08
_RECORD = re.compile(
    r"^(?:S (\S+) (Def|Ref)([0-9A-F]+)"
    r"|A (\S+) size ([0-9A-F]+) flags ([0-9A-F]+) addr ([0-9A-F]+))",
    re.MULTILINE,
)
_DEBUG_NAME = r"(?:X?[GF]|[CLA])\S*\$\S*\$\S*"
_DEBUG_SYMBOL = re.compile(_DEBUG_NAME)
_DEBUG_RECORD = re.compile(rf"^S {_DEBUG_NAME} Def[0-9A-F]+", re.MULTILINE)


class Section(Struct, frozen=True):
    """One object's part of an area."""

    area: str
    size: int
    address: int | None
    """Set when the source has fixed it."""


class ObjectFile(Struct, frozen=True):
    text: str
    sections: list[Section]
    defined: dict[str, tuple[int | None, int]]
    """Each global symbol's section index (None for a plain number) and its offset or value."""
    debug_symbols: dict[str, tuple[int | None, int]]
    needed: list[str]

    def size_in(self, area: str) -> int:
        return sum(section.size for section in self.sections if section.area == area)

    def without_debug_symbols(self) -> str:
        """The linker is quadratic in symbols, and those of a shared header would clash.

        Relocations name symbols by position, so each one leaves a harmless line behind.
        """
        return _DEBUG_RECORD.sub("S .__.ABS. Ref00000000", self.text)


def parse_object(text: str) -> ObjectFile:
    parsed = ObjectFile(text, [], {}, {}, [])
    for symbol, role, value, area, size, flags, address in _RECORD.findall(text):
        if area:
            fixed = int(address, 16) if int(flags, 16) & ABSOLUTE_FLAG else None
            parsed.sections.append(Section(area, int(size, 16), fixed))
        elif role == "Ref":
            parsed.needed.append(symbol)
        elif symbol != ".__.ABS.":
            table = parsed.debug_symbols if _DEBUG_SYMBOL.fullmatch(symbol) else parsed.defined
            table[symbol] = (len(parsed.sections) - 1 if parsed.sections else None, int(value, 16))
    return parsed


class Archive:
    """An ar archive, read through its symbol index."""

    _MAGIC_BYTES = 8
    _HEADER_BYTES = 60

    def __init__(self, path: Path) -> None:
        self._data = path.read_bytes()
        index = self._member(self._MAGIC_BYTES)
        count = int.from_bytes(index[:4], "big")
        offsets = struct.unpack_from(f">{count}I", index, 4)
        names = index[4 + 4 * count :].decode("latin-1").split("\0")
        self._offsets: dict[str, int] = {}
        for name, offset in zip(names, offsets, strict=False):
            self._offsets.setdefault(name, offset)

    def _member(self, offset: int) -> bytes:
        start = offset + self._HEADER_BYTES
        return self._data[start : start + int(self._data[offset + 48 : offset + 58])]

    def member_defining(self, symbol: str) -> ObjectFile | None:
        offset = self._offsets.get(symbol)
        return None if offset is None else parse_object(self._member(offset).decode("latin-1"))
