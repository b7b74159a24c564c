"""Which lines of C have run, from hooks that remove themselves: the ROM is not changed."""

import re
import weakref
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from gbforge.debuginfo import sm83
from gbforge.debuginfo.info import DebugInfo
from gbforge.debuginfo.symbols import rom_offset
from gbforge.files import MAX_TEXT_BYTES, read_bytes
from gbforge.testing.hardware import condition_holds

if TYPE_CHECKING:
    from gbforge.testing.emulator import Emulator
    from gbforge.testing.gameboy import GameBoy

_NO_STATEMENT = re.compile(r"[\s{}]*(?:/[/*].*)?$")
# The optimiser folds such a line into the branch of the `if` above it, as in `ret z`.
_FOLDABLE = re.compile(r"\s*(?:(?:return|break|continue|goto)\b|(?!if|while|for|switch)\w+\(.*\);)")


@dataclass
class FileCoverage:
    lines: set[int] = field(default_factory=set)
    """Those that have code."""
    run: set[int] = field(default_factory=set)

    def missed_ranges(self) -> list[tuple[int, int]]:
        """Runs of missed lines, with no line that ran between them."""
        ranges: list[tuple[int, int]] = []
        joining = False
        for line in sorted(self.lines):
            if line not in self.run:
                ranges.append((ranges.pop()[0] if joining else line, line))
            joining = line not in self.run
        return ranges


class _Probe(NamedTuple):
    address: int
    file: FileCoverage
    line: int
    only_if_taken: bool


class Coverage:
    """Of the game's and the engine's C, over any number of consoles and ROMs."""

    def __init__(self) -> None:
        self.files: dict[Path, FileCoverage] = defaultdict(FileCoverage)
        self._probes: weakref.WeakKeyDictionary[DebugInfo, list[_Probe]]
        self._probes = weakref.WeakKeyDictionary()
        self._watched: weakref.WeakKeyDictionary[Emulator, weakref.WeakSet[DebugInfo]]
        self._watched = weakref.WeakKeyDictionary()

    def watch(self, gb: GameBoy) -> None:
        """The hooks stay with the emulator, which later consoles with this ROM reuse."""
        watched = self._watched.setdefault(gb.emulator, weakref.WeakSet())
        if gb.debug in watched:
            return
        watched.add(gb.debug)
        if gb.debug not in self._probes:
            self._probes[gb.debug] = list(self._find_probes(gb.debug))
        for probe in self._probes[gb.debug]:
            if probe.line not in probe.file.run:
                _set_probe(gb.emulator, probe)

    def merge(self, path: Path, lines: Iterable[int], run: Iterable[int]) -> None:
        self.files[path].lines.update(lines)
        self.files[path].run.update(run)

    def _find_probes(self, debug: DebugInfo) -> Iterator[_Probe]:
        for module in debug.record.modules if debug.record else ():
            if module.origin in ("game", "engine") and module.source:
                self.merge(Path(module.source), (), ())
        sources = {
            name: _measured_source(debug, name) for name in {each.file for each in debug.lines}
        }
        texts = {path: source_lines(path) for path in sources.values() if path}
        for address, name, line in debug.lines:
            path, function = sources[name], debug.function_at(address)
            # A label past a function's last instruction may lie on data, which a hook would spoil.
            if not (path and function and function.declaration and 0 < line <= len(texts[path])):
                continue
            text = texts[path][line - 1]
            if not _NO_STATEMENT.match(text):
                self.files[path].lines.add(line)
                branches = sm83.decode(debug.rom, rom_offset(address), 0).opcode.conditional
                yield _Probe(
                    address, self.files[path], line, branches and bool(_FOLDABLE.match(text))
                )


def source_lines(path: Path) -> list[str]:
    return [line.decode("latin-1") for line in read_bytes(path, 4 * MAX_TEXT_BYTES).splitlines()]


def _measured_source(debug: DebugInfo, name: str) -> Path | None:
    path = debug.source_path(name)
    if path is None or not path.is_file():
        return None
    if debug.record is None:
        return path
    origins = {each.origin for each in debug.record.modules if each.source == str(path)}
    in_work_folder = any(
        parent.suffix == ".build" and parent.parent == debug.folder for parent in path.parents
    )
    return None if in_work_folder or origins - {"game", "engine"} else path


def _set_probe(emulator: Emulator, probe: _Probe) -> None:
    hooks, cpu = emulator.hooks, emulator.cpu
    code = emulator.image[rom_offset(probe.address)]

    def arrive() -> None:
        if not probe.only_if_taken or condition_holds(code, cpu.F):
            probe.file.run.add(probe.line)
        if probe.line in probe.file.run:
            hooks.remove(probe.address, arrive)

    hooks.add(probe.address, arrive)


def lcov(files: dict[Path, FileCoverage]) -> str:
    """A line's count is 1 if it ran at all."""
    records = []
    for path, file in sorted(files.items()):
        records += ["TN:", f"SF:{path}"]
        records += [f"DA:{line},{line in file.run:d}" for line in sorted(file.lines)]
        records += [f"LF:{len(file.lines)}", f"LH:{len(file.run)}", "end_of_record"]
    return "".join(f"{record}\n" for record in records)
