"""Reads the linked object files: what lies where, and which addresses the code and data mention.

An address here is `bank << 16 | CPU address`, as the linker has it.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Literal, NamedTuple

from gbforge.toolchain.header import BANK_BYTES
from gbforge.toolchain.objects import ABSOLUTE_FLAG
from gbforge.toolchain.program import Module, Program

Kind = Literal["function", "data", "label"]
"""The compiler says which of its symbols are functions; an assembler's labels may be either."""

ROM_END = 2 * BANK_BYTES
_AREA = re.compile(r"\nA (\S+) size (\w+) flags (\w+) addr (\w+)")
_SYMBOL = re.compile(r"\nS (?![AC]\$)(\S+) (Def|Ref)(\w+)")
_RELOCATED = re.compile(r"\nR 00 00 (..) (..) (.+)")
_DEBUG_NAME = re.compile(r"(G|F[^$]*|L[^$]*)\$([^$]+)\$(\w+)\$\w+")
_NOT_AN_ADDRESS = ("b_", "l_", "s_", "___bank_")
_BYTE, _BY_SYMBOL, _PC_RELATIVE, _WIDE_BYTE, _ESCAPE = 0x01, 0x02, 0x04, 0x08, 0xF0


class Symbol(NamedTuple):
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

    @property
    def source(self) -> str:
        return self.module.source.name if self.module.source else self.module.name


def rom_offset(address: int) -> int:
    return max(0, (address >> 16) - 1) * BANK_BYTES + (address & 0xFFFF)


class Objects:
    def __init__(self) -> None:
        self.symbols: list[Symbol] = []
        """In order of address. Together they cover every byte of every area."""
        self.references: dict[int, int] = {}
        """For each place that the linker filled in, the address that it put there."""
        self.halves: set[int] = set()
        """The references that hold only one byte of their address."""
        self.bases: dict[int, int] = {}
        """For the references that add an offset to another module's symbol, that symbol."""
        self._starts: list[int] = []

    def set_symbols(self, symbols: list[Symbol]) -> None:
        self.symbols = sorted(symbols, key=lambda symbol: symbol.address)
        self._starts = [symbol.address for symbol in self.symbols]

    def symbol_at(self, address: int) -> Symbol | None:
        """The symbol that covers `address`."""
        index = bisect_right(self._starts, address) - 1
        if index >= 0 and address < self._starts[index] + self.symbols[index].size:
            return self.symbols[index]
        return None


def _c_name(symbol: str) -> tuple[int, str, Kind] | None:
    """A symbol's rank among those at its address (lowest is shown), its name and its kind."""
    if "__func_" in symbol or (symbol.startswith("X") and "$" in symbol):
        # BANKREF's empty marker function, and the marks at the ends of functions.
        return None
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


def _split(module: Module, area: str, span: range, base: int, labels: str) -> Iterator[Symbol]:
    """The symbols of one module's part of an area. `base` is what their values count from."""
    names: dict[int, tuple[int, str, Kind]] = {span.start: (5, f"({module.name})", "label")}
    for symbol, _, value in _SYMBOL.findall(labels):
        address = base + int(value, 16)
        if address in span and (named := _c_name(symbol)):
            names[address] = min(named, names.get(address, named))
    starts = sorted(names)
    for start, end in zip(starts, [*starts[1:], span.stop], strict=True):
        rank, name, kind = names[start]
        key = f"{module.name}:{area}:{rank}:{name}"
        yield Symbol(start, end - start, name, kind, area, module, key)


def _relocate(
    found: Objects, text: str, start: int, areas: list[int], externals: list[int | None]
) -> None:
    for match in _RELOCATED.finditer(text, start):
        data = bytes.fromhex(text[text.rindex("\nT", 0, match.start()) + 2 : match.start()])
        records = bytes.fromhex(match[3])
        # The line's own four-byte address comes first, and offsets count it.
        place = areas[int(match[2] + match[1], 16)] + int.from_bytes(data[:4], "little") - 4
        at = 0
        while at < len(records):
            mode = records[at]
            if mode >= _ESCAPE:
                at += 1
                mode = records[at]
            offset, index = records[at + 1], records[at + 2] | records[at + 3] << 8
            at += 4
            base = externals[index] if mode & _BY_SYMBOL else areas[index]
            if base is not None and not mode & _PC_RELATIVE:
                addend = data[offset] | data[offset + 1] << 8
                if addend and mode & _BY_SYMBOL:
                    found.bases[place + offset] = base
                if mode & _BYTE:
                    found.halves.add(place + offset)
                found.references[place + offset] = base & ~0xFFFF | (base + addend) & 0xFFFF
            if mode & _BYTE and mode & _WIDE_BYTE:
                # The file holds all four bytes of the value, of which the ROM gets one.
                place -= 3


def _placed_variables(program: Program, placed: dict[str, tuple[int, Module]]) -> Iterator[Symbol]:
    """Variables declared with `__at`. They are in no area, so only the C type gives their size."""
    if not placed:
        return
    wanted = "|".join({re.escape(symbol.split("$")[1]) for symbol in placed})
    declared = re.finditer(rf"\$({wanted})\$\w+\$\w+\(\{{(\d+)\}}", program.cdb)
    sizes: dict[str, int] = {}
    for match in declared:
        sizes[match[1]] = max(sizes.get(match[1], 1), int(match[2]))
    for symbol, (address, module) in placed.items():
        name = symbol.split("$")[1]
        yield Symbol(address, sizes.get(name, 1), name, "data", "", module, name)


def read_objects(program: Program) -> Objects:
    symbols: list[Symbol] = []
    found = Objects()
    placed: dict[str, tuple[int, Module]] = {}
    for module in program.modules:
        text = module.object_text
        data_start = text.find("\nT ")
        data_start = len(text) if data_start < 0 else data_start
        head, *fields = _AREA.split(text[:data_start])
        externals: list[int | None] = []
        for symbol, state, value in _SYMBOL.findall(head):
            is_address = not symbol.startswith(_NOT_AN_ADDRESS)
            externals.append(program.symbols.get(symbol) if is_address else None)
            if state == "Def" and _DEBUG_NAME.fullmatch(symbol):
                placed[symbol] = int(value, 16), module
        starts = {piece.name: (piece.bank << 16) + piece.start for piece in module.pieces}
        bases = []
        for index in range(0, len(fields), 5):
            area, size, flags, address, labels = fields[index : index + 5]
            absolute = int(flags, 16) & ABSOLUTE_FLAG
            bases.append(0 if absolute else starts.get(area, 0))
            if int(size, 16):
                start = int(address, 16) if absolute else bases[-1]
                span = range(start, start + int(size, 16))
                symbols += _split(module, area, span, bases[-1], labels)
        _relocate(found, text, data_start, bases, externals)
    found.set_symbols([*symbols, *_placed_variables(program, placed)])
    return found
