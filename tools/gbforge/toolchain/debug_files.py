"""Writes the .sym and the .cdb of a linked program."""

import functools
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from gbforge.hardware import BANK_BYTES, ROM_END
from gbforge.toolchain.program import Area
from gbforge.toolchain.units import Compiled, symbol_form, unique_name


class Linked(Struct, frozen=True):
    module: Compiled
    section_addresses: list[int]
    pieces: tuple[Area, ...]

    def locate(self, symbols: Mapping[str, tuple[int | None, int]]) -> dict[str, int]:
        """Each symbol's `bank << 16 | address`."""
        sections = self.module.object.sections
        return {
            name: value
            if index is None or sections[index].address is not None
            else self.section_addresses[index] + value
            for name, (index, value) in symbols.items()
        }


@functools.cache
def _last_name(path: str) -> str:
    return symbol_form(path.rpartition("/")[2])


class DebugFiles:
    """SDCC names a source line by its file's last name, so files that share one get a number."""

    def __init__(self, linked: Sequence[Linked], symbols: Mapping[str, int]) -> None:
        self.linked = linked
        self._symbols = symbols
        self._file_names: dict[Path, str] = {}
        self._taken: set[str] = set()
        # The game's files come first, so that they keep their own names.
        in_order = sorted(linked, key=lambda each: each.module.origin != "game")
        self.cdb = "".join(self._module_records(each) for each in in_order)

    @property
    def files(self) -> dict[str, str]:
        return {name: str(path) for path, name in self._file_names.items()}

    def _file_name(self, path: Path) -> str:
        if path not in self._file_names:
            stem = symbol_form(path.stem)
            name = unique_name(f"{path.suffix}/{stem}", self._taken).partition("/")[2]
            self._file_names[path] = name + path.suffix
        return self._file_names[path]

    def _module_records(self, each: Linked) -> str:
        module = each.module
        if not (module.unit and module.debug_types):
            return ""
        paths = {_last_name(path): path for path in (*module.headers, str(module.unit.source))}
        renamed: dict[str, str] = {}
        records = [module.debug_types]
        for name, address in each.locate(module.object.debug_symbols).items():
            if name.startswith("C$"):
                file, _, rest = name[2:].partition("$")
                if file not in renamed:
                    path = paths.get(symbol_form(file))
                    renamed[file] = self._file_name(Path(path)) if path else file
                name = f"C${renamed[file]}${rest}"
            records.append(f"L:{name}:{address:X}\n")
        return "".join(records)

    def sym(self) -> str:
        """`BB:AAAA name` lines. A static whose name is not unique has its module before it."""
        labels = {}
        statics = []
        for each in self.linked:
            for name, (section, value) in each.module.object.defined.items():
                if section is not None or (name.startswith("_") and ROM_END <= value <= 0xFFFF):
                    labels[name] = self._symbols[name]
            for name, address in each.locate(each.module.object.debug_symbols).items():
                if name.startswith("F") and not (c_name := name.split("$")[1]).startswith("__"):
                    statics.append((each.module.name, f"_{c_name}", address))
        labels["_shadow_OAM"] = self._symbols["_shadow_OAM"]
        uses = Counter([*labels, *(name for _, name, _ in statics)])
        for module, name, address in statics:
            labels[name if uses[name] == 1 else f"{module}.{name}"] = address

        def line(name: str, value: int) -> str:
            bank, address = divmod(value, 0x10000)
            in_second_half = bank == 0 and BANK_BYTES <= address < ROM_END
            return f"{1 if in_second_half else bank:02X}:{address:04X} {name}\n"

        return "".join(sorted(line(name, value) for name, value in labels.items()))
