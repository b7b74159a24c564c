"""C types as SDCC lays them out for the SM83."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Void:
    size: int = 0

    def __str__(self) -> str:
        return "void"


@dataclass(frozen=True)
class Code:
    """What a function pointer points to."""

    returns: CType
    size: int = 0

    def __str__(self) -> str:
        return "function"


@dataclass(frozen=True)
class Integer:
    """A bitfield when `bits` is less than all of its `size` bytes."""

    size: int
    signed: bool
    bits: int
    shift: int = 0

    @property
    def limits(self) -> range:
        low = -(1 << self.bits - 1) if self.signed else 0
        return range(low, low + (1 << self.bits))

    def __str__(self) -> str:
        if self.bits != self.size * 8:
            return f"{'signed' if self.signed else 'unsigned'} : {self.bits}"
        return f"{'' if self.signed else 'u'}int{self.bits}_t"


@dataclass(frozen=True)
class Bool:
    size: int = 1

    def __str__(self) -> str:
        return "bool"


@dataclass(frozen=True)
class Float:
    size: int = 4

    def __str__(self) -> str:
        return "float"


@dataclass(frozen=True)
class Pointer:
    target: CType
    size: int = 2

    def __str__(self) -> str:
        return f"{self.target} *"


@dataclass(frozen=True)
class Array:
    element: CType
    length: int
    """0 when the declaration leaves it out."""

    @property
    def size(self) -> int:
        return self.element.size * self.length

    def __str__(self) -> str:
        base, bracket, inner = str(self.element).partition("[")
        return f"{base}[{self.length}]{bracket}{inner}"


@dataclass(frozen=True)
class Member:
    offset: int
    type: CType


@dataclass(eq=False)
class Struct:
    """A struct or a union. It is filled in after it is made, as it may point to its own kind."""

    tag: str
    size: int = 0
    members: dict[str, Member] = field(default_factory=dict, repr=False)

    def __str__(self) -> str:
        return "struct" if self.tag.startswith("__") else f"struct {self.tag}"


CType = Void | Code | Integer | Bool | Float | Pointer | Array | Struct


def integer(size: int, signed: bool = False) -> Integer:
    return Integer(size, signed, size * 8)


@dataclass(frozen=True)
class Signature:
    returns: CType
    parameters: tuple[tuple[str, CType], ...]
    variadic: bool = False
    banked: bool = False
    old_convention: bool = False
    """__sdcccall(0), which GBDK spells OLDCALL."""
