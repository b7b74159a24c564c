"""Compiles in parallel, and never the same thing twice.

A result is stored under a hash of all that went into it: the compiler, the command, and the
content of the source and its headers. No date is trusted, so an incremental build cannot differ
from a clean one. The engine and the runtime are stored in the user's cache, for all games.
"""

import contextlib
import functools
import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from pathlib import Path

import msgspec

from gbforge.errors import ForgeError
from gbforge.files import write_whole
from gbforge.inputs import Inputs, digest, fingerprint, unchanged
from gbforge.progress import counting
from gbforge.resources import cache_folder
from gbforge.toolchain.diagnostics import at_source_lines, compile_error, tidy
from gbforge.toolchain.includes import IncludeScanner
from gbforge.toolchain.library import SHARED_ORIGINS, Library
from gbforge.toolchain.objects import parse_object
from gbforge.toolchain.repair import ANNOTATING_FLAGS, UNOPTIMISED_FLAG, repaired
from gbforge.toolchain.units import Compiled, Unit
from gbforge.toolchain.workshop import Workshop

# SDCC only warns of a failed _Static_assert.
FAILED_ASSERTION = ": warning 215:"


class _Output(msgspec.Struct, frozen=True):
    text: str
    debug_types: str = ""
    warnings: str = ""


class _NotStoredError(Exception):
    """Raised instead of running a tool, while only stored results are wanted."""


class Compiler:
    def __init__(self, workshop: Workshop, inputs: Inputs, store: Path) -> None:
        self._workshop = workshop
        self._backend = workshop.backend
        # What is stored is also the work of this package, so a newer one must not find it.
        own = [fingerprint(str(path)) for path in sorted(Path(__file__).parent.glob("*.py"))]
        self._identity = digest(repr((workshop.backend.identity(), own)).encode())
        self._inputs = inputs
        self._scanner = IncludeScanner(inputs)
        self._store = store
        self._shared_store = cache_folder("objects")
        self._used: set[str] = set()
        self._main_thread = threading.current_thread()

    def _stored(
        self, unit: Unit, recipe: object, files: Sequence[str], make: Callable[[], _Output]
    ) -> _Output:
        seen = {file: self._inputs.note(file) for file in files}
        contents = [(self._workshop.alias(file), seen[file]) for file in files]
        key = digest(repr((self._identity, recipe, contents)).encode())
        self._used.add(key)
        entry = (self._shared_store if unit.origin in SHARED_ORIGINS else self._store) / key
        with contextlib.suppress(OSError, msgspec.DecodeError, UnicodeDecodeError):
            return msgspec.msgpack.decode(entry.read_bytes(), type=_Output)
        if threading.current_thread() is self._main_thread:
            raise _NotStoredError
        output = make()
        # A file saved during the compile may not be the one that the key describes.
        if unchanged(seen):
            with contextlib.suppress(ForgeError):
                write_whole(entry, msgspec.msgpack.encode(output))
        return output

    def _read(self, name: str) -> str:
        return (self._workshop.folder / name).read_text("latin-1")

    def _failure(self, unit: Unit, messages: str) -> ForgeError:
        return compile_error(self._workshop.with_real_paths(messages), unit, self._backend)

    def _translate(self, unit: Unit, headers: Sequence[str]) -> _Output:
        # The source is included from a stub, which gives the module a unique name and carries
        # the macros, so that neither passes through a shell.
        alias = self._workshop.alias(unit.source)
        if any(character in alias for character in '"\n\r'):
            raise ForgeError("C cannot include this path", path=unit.source, fix="rename the file")
        macros = "".join(f"#define {name} {value}\n" for name, value in unit.options.defines)
        stub = f'{macros}#include "{alias}"\n'
        folders = [self._workshop.argument(folder) for folder in unit.options.folders]

        def command(*more: str) -> list[str]:
            flags = (*unit.options.flags, *ANNOTATING_FLAGS, *more)
            return self._backend.compile(f"{unit.name}.c", f"{unit.name}.asm", folders, flags)

        def run(text: str, *more: str) -> _Output:
            (self._workshop.folder / f"{unit.name}.c").write_bytes(os.fsencode(text))
            succeeded, messages = self._workshop.run(command(*more))
            if not succeeded or FAILED_ASSERTION in messages:
                raise self._failure(unit, messages.replace(FAILED_ASSERTION, ": error 215:"))
            return _Output(self._read(f"{unit.name}.asm"), self._read(f"{unit.name}.adb"), messages)

        def make() -> _Output:
            first = run(stub)
            text = repaired(first.text, lambda other: run(other or stub, UNOPTIMISED_FLAG).text)
            return _Output(text, first.debug_types, first.warnings)

        return self._stored(unit, (stub, command()), [str(unit.source), *headers], make)

    def _assemble(self, unit: Unit, assembly: str) -> _Output:
        own = () if unit.origin in SHARED_ORIGINS else (self._workshop.game,)
        folders = (*own, unit.source.parent, *unit.options.folders)
        files = self._scanner.assembler_files(assembly, folders)
        source, output = f"{unit.name}.s", f"{unit.name}.o"
        arguments = [self._workshop.argument(folder) for folder in folders] if files else []
        command = self._backend.assemble(source, output, arguments)

        def make() -> _Output:
            (self._workshop.folder / source).write_text(assembly, "latin-1")
            succeeded, messages = self._workshop.run(command)
            if not succeeded:
                alias = None if _is_c(unit) else self._workshop.alias(unit.source)
                raise self._failure(unit, at_source_lines(messages, source, assembly, alias))
            return _Output(self._read(output))

        return self._stored(unit, (digest(assembly.encode()), command), files, make)

    def _compile(self, unit: Unit) -> Compiled:
        headers: tuple[str, ...] = ()
        if _is_c(unit):
            headers = self._scanner.headers(unit.source, unit.options.folders)
            translated = self._translate(unit, headers)
        else:
            self._inputs.note(unit.source)
            translated = _Output(
                unit.source.read_text("latin-1").removeprefix("\xef\xbb\xbf") + "\n"
            )
        warnings = translated.warnings and self._workshop.with_real_paths(tidy(translated.warnings))
        parsed = parse_object(self._assemble(unit, translated.text).text)
        return Compiled(
            unit.name,
            unit.origin,
            parsed,
            unit,
            headers,
            translated.text,
            translated.debug_types,
            warnings,
        )

    def _in_parallel(
        self,
        jobs: Sequence[Callable[[], Compiled]],
        costs: Sequence[int],
        meanwhile: Callable[[], object] = object,
    ) -> list[Compiled]:
        results: dict[int, Compiled] = {}
        futures = {}
        pool = ThreadPoolExecutor(os.cpu_count())
        try:
            # The longest jobs start first, so that no core is left waiting for one at the end.
            for index in sorted(range(len(jobs)), key=lambda index: -costs[index]):
                try:
                    results[index] = jobs[index]()
                except _NotStoredError:
                    futures[pool.submit(jobs[index])] = index
            meanwhile()
            with counting("Compiling", len(futures)) as show:
                for done, future in enumerate(as_completed(futures), 1):
                    results[futures[future]] = future.result()
                    show(done)
        finally:
            pool.shutdown(cancel_futures=True)
        return [results[index] for index in range(len(jobs))]

    def compile_all(self, units: Sequence[Unit], meanwhile: Callable[[], object]) -> list[Compiled]:
        """`meanwhile` runs while the compiler does."""
        shared = [unit for unit in units if unit.origin in SHARED_ORIGINS]
        library = Library(shared, self._identity, self._inputs)
        ready = library.load()
        modules = {module.name: module for module in ready or ()}
        rest = [unit for unit in units if unit.name not in modules]
        jobs = [functools.partial(self._compile, unit) for unit in rest]
        for module in self._in_parallel(jobs, [_cost(unit) for unit in rest], meanwhile):
            modules[module.name] = module
        if ready is None:
            library.save([modules[unit.name] for unit in shared])
        return [modules[unit.name] for unit in units]

    def reassemble_all(self, changed: Sequence[Compiled]) -> list[Compiled]:
        """New objects for modules whose `assembly` has been edited."""

        def reassemble(module: Compiled) -> Compiled:
            assert module.unit is not None
            text = self._assemble(module.unit, module.assembly).text
            return replace(module, object=parse_object(text))

        return self._in_parallel(
            [functools.partial(reassemble, module) for module in changed],
            [len(module.assembly) for module in changed],
        )

    def forget_unused(self) -> None:
        """Keeps the game's store from growing with every edit."""
        for entry in self._store.glob("*"):
            if entry.name not in self._used:
                entry.unlink()


def _is_c(unit: Unit) -> bool:
    return unit.source.suffix.lower() == ".c"


def _cost(unit: Unit) -> int:
    """A rough measure of compile time: byte for byte, data is far cheaper than code."""
    return unit.source.stat().st_size * (50 if _is_c(unit) and unit.origin != "generated" else 1)
