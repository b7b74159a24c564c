"""A linked program, as the later stages see it. It may still be too large for the hardware."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from gbforge.toolchain.objects import ObjectFile

Origin = Literal["game", "generated", "engine", "runtime", "library"]


class Area(Struct, frozen=True):
    """A run of addresses that the linker filled, such as _CODE, _CODE_3, _DATA or _HRAM."""

    name: str
    bank: int
    start: int
    """The CPU address. `start + size` may lie past the end of the bank or of RAM."""
    size: int


class Module(Struct, frozen=True):
    """One object file in the program."""

    name: str
    """Unique in the program, and the module's name in the debug information."""
    origin: Origin
    source: Path | None
    """None for a member of the compiler's library."""
    pieces: tuple[Area, ...]
    """The part of each area that it fills."""
    object: ObjectFile


class Program(Struct, frozen=True):
    backend: str
    rom: bytes
    """The linker's bytes at their places in the cartridge, before the header is written."""
    areas: tuple[Area, ...]
    modules: tuple[Module, ...]
    symbols: dict[str, int]
    """Global symbols by their assembler names (`_main`), as `bank << 16 | address`."""
    cdb: str
    """SDCC's debug information."""
