"""What lies where in a linked program, and which addresses its code and data mention.

An address here is `bank << 16 | CPU address`, as the linker has it.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from gbforge.debuginfo.symbols import in_rom
from gbforge.hardware import IO
from gbforge.toolchain.program import Module, Program
from gbforge.toolchain.relocations import relocations

Kind = Literal["function", "data", "label"]
"""The compiler says which of its symbols are functions; an assembler's labels may be either."""

_DEBUG_NAME = re.compile(r"(G|F[^$]*|L[^$]*)\$([^$]+)\$(\w+)\$\w+")
_NOT_AN_ADDRESS = ("b_", "l_", "s_", "___bank_")
_SFR_SPACE = "I"
"""In the .cdb, an `__sfr`. Its address may be given as the low byte alone."""


class Symbol(Struct, frozen=True):
    address: int
    size: int
    """Up to the next symbol, so an assembly routine includes its local labels."""
    name: str
    kind: Kind
    area: str
    """Empty for a variable that `__at` places."""
    module: Module
    key: str
    """The same from one build to the next, and unique for code: `_name` and `name` differ."""
    source: str
    """The name of its file or library module."""

    @property
    def end(self) -> int:
        return self.address + self.size


class Objects:
    def __init__(self, program: Program) -> None:
        self.references: dict[int, int] = {}
        """For each place that the linker filled in, the address that it put there."""
        self.halves: set[int] = set()
        """The references that hold only one byte of their address."""
        self.bases: dict[int, int] = {}
        """For the references that add an offset to another module's symbol, that symbol."""
        symbols: list[Symbol] = []
        placed: dict[str, tuple[int, Module]] = {}
        for module in program.modules:
            origins, labels = _origins(module), _labels(module)
            symbols += _symbols(module, origins, labels)
            placed |= {it: (at, module) for it, at in labels[None] if _DEBUG_NAME.fullmatch(it)}
            self._relocate(module, origins, program.symbols)
        symbols += _placed_variables(program, placed)
        self.symbols = sorted(symbols, key=lambda symbol: symbol.address)
        """In order of address. Together they cover every byte of every area."""
        self._starts = [symbol.address for symbol in self.symbols]

    def symbol_at(self, address: int) -> Symbol | None:
        """The symbol that covers `address`."""
        index = bisect_right(self._starts, address) - 1
        if index >= 0 and address < self._starts[index] + self.symbols[index].size:
            return self.symbols[index]
        return None

    def _relocate(self, module: Module, origins: list[int], linked: dict[str, int]) -> None:
        for each in relocations(module.object):
            place = origins[each.section] + each.offset
            if isinstance(each.target, int):
                base = origins[each.target]
            elif each.target in linked and not each.target.startswith(_NOT_AN_ADDRESS):
                base = linked[each.target]
                if each.addend:
                    self.bases[place] = base
            else:
                continue
            if each.is_byte:
                self.halves.add(place)
            self.references[place] = base & ~0xFFFF | (base + each.addend) & 0xFFFF


_Labels = dict[int | None, list[tuple[str, int]]]
"""Names and values by section. None has the plain numbers."""


def _origins(module: Module) -> list[int]:
    """What the values in each section count from."""
    starts = {piece.name: (piece.bank << 16) + piece.start for piece in module.pieces}
    sections = module.object.sections
    return [starts.get(it.area, 0) if it.address is None else 0 for it in sections]


def _labels(module: Module) -> _Labels:
    labels: _Labels = defaultdict(list)
    for name, (section, value) in module.object.defined.items():
        labels[section].append((name, value))
    for name, (section, value) in module.object.debug_symbols.items():
        # The rest mark source lines and the ends of functions.
        if name[0] in "GFL":
            labels[section].append((name, value))
    return labels


def _c_name(symbol: str) -> tuple[int, str, Kind] | None:
    """A symbol's rank among those at its address (lowest is shown), its name and its kind."""
    if "__func_" in symbol:
        return None  # BANKREF's empty marker function.
    if debug := _DEBUG_NAME.fullmatch(symbol):
        scope, name, level = debug.groups()
        if scope[0] == "L":
            name = f"{scope.rpartition('.')[2]}.{name}"
        elif name.startswith("__xinit_"):
            name = f"initial value of {name.removeprefix('__xinit_')}"
        elif name.startswith("__str_"):
            name = "strings"
        return (1, name, "function") if level == "0" else (0, name, "data")
    if symbol.startswith("_"):
        return 2 + symbol.startswith("__"), symbol[1:], "label"
    return 4, symbol, "label"


def _source(module: Module) -> str:
    return module.source.name if module.source else module.name


def _symbols(module: Module, origins: list[int], labels: _Labels) -> Iterator[Symbol]:
    source = _source(module)
    for index, section in enumerate(module.object.sections):
        if not section.size:
            continue
        first = origins[index] if section.address is None else section.address
        last = first + section.size
        names: dict[int, tuple[int, str, Kind]] = {first: (5, f"({module.name})", "label")}
        for symbol, value in labels[index]:
            address = origins[index] + value
            if first <= address < last and (named := _c_name(symbol)):
                names[address] = min(named, names.get(address, named))
        starts = sorted(names)
        for start, end in zip(starts, [*starts[1:], last], strict=True):
            rank, name, kind = names[start]
            key = f"{module.name}:{section.area}:{rank}:{name}"
            yield Symbol(start, end - start, name, kind, section.area, module, key, source)


def _placed_variables(program: Program, placed: dict[str, tuple[int, Module]]) -> Iterator[Symbol]:
    """Variables declared with `__at`. They are in no area, so only the C type gives their size."""
    if not placed:
        return
    wanted = "|".join({re.escape(symbol.split("$")[1]) for symbol in placed})
    declaration = rf"\$({wanted})\$\w+\$\w+\(\{{(\d+)\}}[^)]*\),(\w)"
    sizes: dict[str, int] = {}
    high_page = set()
    for name, size, space in re.findall(declaration, program.cdb):
        sizes[name] = max(sizes.get(name, 1), int(size))
        if space == _SFR_SPACE:
            high_page.add(name)
    for symbol, (value, module) in placed.items():
        name = symbol.split("$")[1]
        address = value | IO.start if name in high_page else value
        # A variable at an address of ROM is a mapper's register, and takes no room.
        if not in_rom(address):
            size = sizes.get(name, 1)
            yield Symbol(address, size, name, "data", "", module, name, _source(module))
