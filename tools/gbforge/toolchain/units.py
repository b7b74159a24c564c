"""Source files as the compiler sees them, and what it makes of them."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from gbforge.toolchain.objects import ObjectFile
from gbforge.toolchain.program import Origin

SOURCE_SUFFIXES = (".c", ".s", ".asm")
SHARED_ORIGINS = ("engine", "runtime")
"""These compile the same for every game."""
# As in GBDK's own Makefiles: save.ba1.c keeps its variables in save RAM bank 1, and
# level.bo2.c its code in ROM bank 2.
_BANK_IN_NAME = re.compile(r"\.(b[ao]\d+)(?=\.)")


class Options(Struct, frozen=True):
    folders: tuple[Path, ...]
    """Where headers are looked for."""
    defines: tuple[tuple[str, str], ...] = ()
    flags: tuple[str, ...] = ()


class Unit(Struct, frozen=True):
    name: str
    origin: Origin
    source: Path
    options: Options

    @property
    def is_c(self) -> bool:
        return self.source.suffix.lower() == ".c"

    @property
    def is_shared(self) -> bool:
        return self.origin in SHARED_ORIGINS


class Compiled(Struct, frozen=True):
    name: str
    origin: Origin
    object: ObjectFile
    unit: Unit | None = None
    """None for what the compiler's own library supplies."""
    headers: tuple[str, ...] = ()
    assembly: str = ""
    debug_types: str = ""
    warnings: str = ""


def symbol_form(text: str) -> str:
    """What SDCC makes of a file's name inside a symbol."""
    return re.sub(rb"\W", b"_", os.fsencode(text)).decode()


def unique_name(wanted: str, taken: set[str]) -> str:
    """`wanted`, numbered if need be. `taken` is in lower case, as some file systems are."""
    name, number = wanted, 1
    while name.lower() in taken:
        number += 1
        name = f"{wanted}_{number}"
    taken.add(name.lower())
    return name


def make_units(
    sources: Iterable[Path], origin: Origin, options: Options, taken: set[str]
) -> list[Unit]:
    prefix = "" if origin == "game" else f"{origin}_"
    units = []
    for path in sources:
        if path.suffix.lower() in SOURCE_SUFFIXES:
            name = unique_name(prefix + symbol_form(path.stem)[:48], taken)
            banks = tuple(f"-{flag}" for flag in _BANK_IN_NAME.findall(path.name))
            units.append(Unit(name, origin, path, replace(options, flags=options.flags + banks)))
    return units
