"""What lies where in a ROM: functions, variables and source lines, by name and by address."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePath
from typing import NamedTuple

from gbforge.debuginfo.cdb import Declaration, parse_cdb
from gbforge.debuginfo.symbols import (
    canonical,
    format_address,
    in_rom,
    names_a_place,
    rom_offset,
    unbanked,
)
from gbforge.debuginfo.types import CType
from gbforge.errors import ForgeError, display_path, suggest
from gbforge.hardware import BANK_BYTES, IO, WRAM
from gbforge.resources import rom_source
from gbforge.toolchain.record import BuildRecord


class UnknownNameError(ForgeError, AttributeError):
    """The ROM has nothing of that name, or more than one thing."""


@dataclass(frozen=True)
class Function:
    """A C function or, with no `declaration`, any other label in ROM, which may be data."""

    name: str
    module: str
    start: int
    end: int
    """One past its last byte. A plain label reaches to the next one."""
    declaration: Declaration | None = None

    @property
    def static(self) -> bool:
        return self.declaration is not None and self.declaration.scope != "G"


@dataclass(frozen=True)
class Variable:
    name: str
    module: str
    address: int
    type: CType | None = None
    """None without a .cdb, and for the constants that SDCC leaves out of it."""
    static: bool = False
    function: str = ""
    """The function that it is a static local of."""

    @property
    def size(self) -> int:
        """0 when it is not known."""
        return self.type.size if self.type else 0


class SourceLine(NamedTuple):
    address: int
    file: str
    """As the .cdb names it; `DebugInfo.source_path` finds the file."""
    line: int


def c_name(symbol: str) -> str:
    return symbol.removeprefix("_")


def shown_source(path: Path) -> str:
    """A source file as reports name it. gbforge's own go by such as `engine/src/text.c`."""
    own = rom_source()
    elsewhere = "site-packages" in own.parts or not own.is_relative_to(Path.cwd())
    return (
        str(path.relative_to(own)) if elsewhere and path.is_relative_to(own) else display_path(path)
    )


class DebugInfo:
    """Addresses are `bank << 16 | CPU address`; see `symbols.canonical`.

    A static's name may be qualified as `file.c:name`, or `function.name` for a static local.
    """

    def __init__(
        self,
        symbols: Mapping[str, int],
        cdb: str = "",
        rom: bytes = b"",
        record: BuildRecord | None = None,
        folder: Path | None = None,
    ) -> None:
        self.symbols = {
            name: canonical(value) if names_a_place(name) else value
            for name, value in symbols.items()
        }
        self.cdb = parse_cdb(cdb)
        self.rom = rom
        self.record = record
        self.folder = folder

    @cached_property
    def labels(self) -> dict[str, int]:
        """The symbols that are addresses, by their assembler names."""
        return {name: value for name, value in self.symbols.items() if names_a_place(name)}

    @cached_property
    def functions(self) -> list[Function]:
        """The C functions, in address order."""
        starts = {}
        for declaration in self.cdb.functions:
            start = self.cdb.addresses.get(f"{declaration.scope}${declaration.name}$0$0")
            # GBDK's INCBIN and BANKREF make such functions, which hold data or nothing.
            if start is not None and not declaration.name.startswith(("__func_", "__data_")):
                starts[start] = declaration
        # The optimiser drops or misplaces SDCC's own end marks, so what comes next decides.
        data = (at for label, at in self.cdb.addresses.items() if not label.startswith("X"))
        others = self._piece_ends or self.labels.values()
        bounds = sorted({*data, *others})
        functions = []
        for start, declaration in sorted(starts.items()):
            end = _next_after(bounds, start)
            functions.append(
                Function(declaration.name, declaration.module, start, end, declaration)
            )
        return functions

    @cached_property
    def routines(self) -> list[Function]:
        """The C functions and the labels in ROM outside them, in address order."""
        found = {function.start: function for function in self.functions}
        names: dict[int, str] = {}
        # Of labels that share an address, take the shortest that C can name.
        for name in sorted(self.labels, key=lambda name: (name[0] != "_", len(name), name)):
            address = self.labels[name]
            if in_rom(address) and not _containing(self.functions, address):
                names.setdefault(address, name)
        bounds = sorted({*found, *names})
        for start, name in names.items():
            found.setdefault(start, Function(c_name(name), "", start, _next_after(bounds, start)))
        return [found[start] for start in bounds]

    @cached_property
    def variables(self) -> list[Variable]:
        """Everything with a fixed address that is not known to be a function."""
        found: dict[str, Variable] = {}
        code = {f"_{each.name}" for each in self.cdb.declarations if each.is_function}
        for each in self.cdb.declarations:
            if each.is_function or each.space in "RB":
                continue
            known = found.get(each.label)
            # A global is declared again by each module that uses it, perhaps without its length.
            if known and known.size:
                continue
            address = self.cdb.addresses.get(each.label)
            if each.scope == "G":
                address = self.labels.get(f"_{each.name}", address)
            if address is not None:
                if each.space == "I":
                    address |= IO.start
                found[each.label] = self._variable(each.label, address, each)
        for label, address in self.cdb.addresses.items():
            if label[0] in "FL" and not label.endswith("$0$0") and "$__" not in label:
                found.setdefault(label, self._variable(label, address, None))
        # A .sym may list statics too, as `_name` or `module._name`.
        listed = {(each.name, each.address) for each in found.values()}
        listed |= {(each.name, each.start) for each in self.functions}
        for name, address in self.labels.items():
            if name not in code and (c_name(name.rpartition(".")[2]), address) not in listed:
                found.setdefault(f"G${c_name(name)}$0_0$0", Variable(c_name(name), "", address))
        return sorted(found.values(), key=lambda variable: variable.address)

    @cached_property
    def lines(self) -> list[SourceLine]:
        """Where the code of each C line starts, in address order."""
        return sorted(SourceLine(*line) for line in self.cdb.lines)

    @cached_property
    def data_end(self) -> int:
        """One past the last byte of work RAM that is known to hold a variable."""
        known = self._piece_ends or self.labels.values()
        return max((at for at in known if at in WRAM), default=WRAM.start)

    def function(self, name: str) -> Function:
        """The function or label in ROM called `name`."""
        return self._only("function", name, self._routines_by_name)

    def variable(self, name: str) -> Variable:
        return self._only("variable", name, self._variables_by_name)

    def has_function(self, name: str) -> bool:
        return name in self._routines_by_name

    def has_variable(self, name: str) -> bool:
        return name in self._variables_by_name

    def function_at(self, address: int) -> Function | None:
        """The C function that holds `address`, or else the label before it."""
        return _containing(self.routines, canonical(address))

    def line_at(self, address: int) -> SourceLine | None:
        address = canonical(address)
        function = _containing(self.functions, address)
        index = bisect_right(self.lines, address, key=lambda line: line.address)
        if function and index and self.lines[index - 1].address >= function.start:
            return self.lines[index - 1]
        return None

    def first_line(self, function: Function) -> SourceLine | None:
        """The line of a function's heading."""
        index = bisect_left(self.lines, function.start, key=lambda line: line.address)
        if function.declaration and index < len(self.lines):
            return self.lines[index] if self.lines[index].address == function.start else None
        return None

    def room_at(self, address: int) -> int:
        """The bytes from `address` to whatever comes next: at most the size of what is there."""
        bounds = {*self.labels.values(), *self.cdb.addresses.values(), *self._piece_ends}
        return _next_after(sorted(bounds), address) - address

    def describe(self, address: int) -> str:
        """Such as `move_ghost (src/ghost.c:41)`, `memcpy+0x3` or `01:4A20`."""
        function = self.function_at(address)
        if function is None:
            return format_address(canonical(address))
        if line := self.line_at(address):
            path = self.source_path(line.file)
            return f"{function.name} ({shown_source(path) if path else line.file}:{line.line})"
        offset = rom_offset(canonical(address)) - rom_offset(function.start)
        return f"{function.name}+{offset:#x}" if offset else function.name

    def source_path(self, file: str) -> Path | None:
        """The file that the .cdb calls `file`. Without a build record it is sought near the ROM."""
        if self.record:
            return Path(self.record.files[file]) if file in self.record.files else None
        return self.nearby_sources.get(file)

    def module_source_at(self, address: int) -> Path | None:
        """The file that `address` was built from, assembly included."""
        for module in self.record.modules if self.record else ():
            for piece in module.pieces:
                start = piece.bank << 16 | piece.start
                inside = any(0 <= at - start < piece.size for at in (address, unbanked(address)))
                if module.source and inside:
                    return Path(module.source)
        return None

    def module_files(self, module: str) -> set[str]:
        """The names that `module` goes by in a qualified name."""
        names = {module, f"{module}.c"}
        for known in self.record.modules if self.record else ():
            if known.name == module and known.source:
                parts = PurePath(known.source).parts
                names |= {"/".join(parts[-count:]) for count in (1, 2, 3)}
        return names

    @cached_property
    def nearby_sources(self) -> dict[str, Path]:
        if self.folder is None:
            return {}
        found: dict[str, Path] = {}
        for root in (self.folder, self.folder.parent):
            for pattern in ("*.[ch]", "src/**/*.[ch]", "include/**/*.h"):
                for path in sorted(root.glob(pattern)):
                    found.setdefault(path.name, path)
            if found:
                break
        return found

    @cached_property
    def _routines_by_name(self) -> dict[str, list[Function]]:
        by_name = _by_name(self.routines)
        for name, address in self.labels.items():
            if in_rom(address) and c_name(name) not in by_name:
                holder = self.function_at(address)
                end = holder.end if holder else address + 1
                by_name[c_name(name)] = [Function(c_name(name), "", address, end)]
        return by_name

    @cached_property
    def _variables_by_name(self) -> dict[str, list[Variable]]:
        return _by_name(self.variables)

    def _variable(self, label: str, address: int, declaration: Declaration | None) -> Variable:
        scope, name, *_ = [*label.split("$"), ""]
        module, _, function = scope[1:].partition(".")
        if declaration is None:
            return Variable(name, module, address, None, True, function)
        kind = self.cdb.type_of(declaration)
        return Variable(name, declaration.module, address, kind, scope != "G", function)

    @cached_property
    def _piece_ends(self) -> set[int]:
        modules = self.record.modules if self.record else ()
        pieces = (piece for module in modules for piece in module.pieces)
        return {canonical((piece.bank << 16 | piece.start) + piece.size) for piece in pieces}

    def _only[Named: (Function, Variable)](
        self, kind: str, wanted: str, by_name: dict[str, list[Named]]
    ) -> Named:
        file, _, name = wanted.rpartition(":")
        function = ""
        if name not in by_name:
            function, _, name = name.rpartition(".")
        if name not in by_name and c_name(name) in by_name:
            name = c_name(name)
        if name not in by_name:
            hint = suggest(name, by_name) if by_name else "put a .sym, .noi or .map beside the ROM"
            raise UnknownNameError(f"the ROM has no {kind} '{wanted}'", fix=hint)
        matches = [
            each
            for each in by_name[name]
            if (not file or file in self.module_files(each.module))
            and (not function or function == _owner(each))
        ]
        if len(matches) > 1 and not function:
            # As in C, a bare name is the one in the widest scope.
            widest = [each for each in matches if not each.static]
            matches = widest or [each for each in matches if file and not _owner(each)] or matches
        if len(matches) == 1:
            return matches[0]
        choices = " or ".join(repr(self.qualified_name(each)) for each in by_name[name])
        problem = f"{len(matches)} {kind}s called" if matches else f"no {kind}"
        raise UnknownNameError(f"the ROM has {problem} '{wanted}'", fix=f"write {choices}")

    def qualified_name(self, item: Function | Variable) -> str:
        """The name that tells `item` from others of its name."""
        if not item.static:
            return item.name
        modules = {each.module for each in self.cdb.functions + self.cdb.declarations}
        taken = {name for module in modules - {item.module} for name in self.module_files(module)}
        files = [name for name in self.module_files(item.module) - taken if name.endswith(".c")]
        file = min(files, key=len, default=item.module)
        return f"{file}:{_owner(item)}.{item.name}" if _owner(item) else f"{file}:{item.name}"


def _owner(item: Function | Variable) -> str:
    return item.function if isinstance(item, Variable) else ""


def _by_name[Named: (Function, Variable)](items: Sequence[Named]) -> dict[str, list[Named]]:
    by_name = defaultdict(list)
    for item in items:
        by_name[item.name].append(item)
    return dict(by_name)


def _next_after(bounds: Sequence[int], address: int) -> int:
    """The first of `bounds` above `address`, or the end of its bank.

    What starts in bank 0 may run on into bank 1, and then ends at a bank 0 address past 0x4000.
    """
    index = bisect_right(bounds, address)
    bank_end = (address | BANK_BYTES - 1) + 1
    if index == len(bounds):
        return bank_end
    if address < BANK_BYTES <= bounds[index]:
        in_bank_1 = (at for at in bounds[index:] if at >> 16 == 1 and in_rom(at))
        return unbanked(next(in_bank_1, bank_end))
    return min(bounds[index], bank_end)


def _containing(functions: Sequence[Function], address: int) -> Function | None:
    for candidate in (address, unbanked(address)):
        index = bisect_right(functions, candidate, key=lambda function: function.start)
        if index and candidate < functions[index - 1].end:
            return functions[index - 1]
    return None
