"""What a check finds, and how its monitors report it."""

from typing import Literal, NamedTuple, Protocol

import msgspec

from gbforge.debuginfo.sm83 import Instruction
from gbforge.hardware import BANK_BYTES, ROM_END

Kind = Literal[
    "header",
    "crash",
    "illegal-opcode",
    "hang",
    "vram-access",
    "oam-access",
    "palette-access",
    "lcd-off",
    "objects-per-line",
    "stack",
    "uninitialised-ram",
    "frame-budget",
]


class Location(msgspec.Struct, frozen=True):
    address: str
    """As BB:AAAA."""
    function: str | None = None
    file: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        if self.function is None:
            return self.address
        return f"{self.function} ({f'{self.file}:{self.line}' if self.file else self.address})"


class Finding(msgspec.Struct, kw_only=True):
    """One fault at one place in the program, as it was first seen."""

    kind: Kind
    message: str
    fix: str
    model: str | None = None
    frame: int | None = None
    frames: int = 0
    """How many frames it happened in."""
    location: Location | None = None
    callers: list[Location] = msgspec.field(default_factory=list)
    """The calls that led to `location`, nearest first."""
    screenshot: str | None = None
    reproduce: str | None = None

    def __str__(self) -> str:
        lines = [f"{self.kind}: {self.message}"]
        if self.frame is not None:
            again = f", and in {self.frames - 1:,} more" if self.frames > 1 else ""
            lines.append(f"  when: frame {self.frame} as {self.model}{again}")
        if self.location:
            lines.append(f"  in: {self.location}")
        lines += [f"    called from {caller}" for caller in self.callers]
        lines.append(f"  fix: {self.fix}")
        if self.screenshot:
            lines.append(f"  screenshot: {self.screenshot}")
        if self.reproduce:
            lines.append(f"  reproduce: {self.reproduce}")
        return "\n".join(lines)


class Site(NamedTuple):
    """An instruction of the program."""

    place: int
    """`bank << 16 | address`. The bank is 0 outside the switchable half of ROM."""
    instruction: Instruction

    def beside(self, address: int) -> int:
        """The place of `address` while this site's bank is mapped."""
        return self.place & ~0xFFFF | address if BANK_BYTES <= address < ROM_END else address


class Reporter(Protocol):
    def fault(self, kind: Kind, message: str, fix: str, place: int | None) -> None:
        """Record a fault that the program survives."""

    def fatal(self, kind: Kind, message: str, fix: str, place: int | None) -> None:
        """Record a fault after which nothing else can be trusted, and raise."""
