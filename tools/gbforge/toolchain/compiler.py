"""Compiles and assembles in parallel, and never the same thing twice."""

import functools
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed

from msgspec import Struct
from msgspec.structs import replace

from gbforge.errors import ForgeError
from gbforge.inputs import Inputs, digest
from gbforge.progress import counting
from gbforge.toolchain.diagnostics import at_source_lines, compile_error, tidy, without_stub
from gbforge.toolchain.includes import IncludeScanner
from gbforge.toolchain.library import Library
from gbforge.toolchain.objects import ObjectFile, parse_object
from gbforge.toolchain.repair import ANNOTATING_FLAGS, UNOPTIMISED_FLAG, repaired
from gbforge.toolchain.store import NotStoredError, Store
from gbforge.toolchain.units import Compiled, Unit
from gbforge.toolchain.usage import Usage
from gbforge.toolchain.workshop import Workshop

# SDCC only warns of a failed _Static_assert.
FAILED_ASSERTION = ": warning 215:"
CODE_COST = 50
"""Byte for byte, C code takes about this much longer to compile than data or assembly."""
BYTE_ORDER_MARK = "\xef\xbb\xbf"


class _Assembly(Struct, frozen=True):
    text: str
    debug_types: str = ""
    warnings: str = ""


class Compiler:
    def __init__(self, workshop: Workshop, store: Store, usage: Usage, inputs: Inputs) -> None:
        self._workshop = workshop
        self._backend = workshop.backend
        self._store = store
        self._usage = usage
        self._inputs = inputs
        self._scanner = IncludeScanner(inputs)

    def _read(self, name: str) -> str:
        return (self._workshop.folder / name).read_text("latin-1")

    def _failure(self, unit: Unit, messages: str) -> ForgeError:
        return compile_error(self._workshop.with_real_paths(messages), unit, self._backend)

    def _stub(self, unit: Unit) -> str:
        """C that includes the source. It gives the module a unique name and carries the macros,
        so that neither passes through a shell."""
        alias = self._workshop.alias(unit.source)
        if any(character in alias for character in '"\n\r'):
            raise ForgeError("C cannot include this path", path=unit.source, fix="rename the file")
        macros = "".join(f"#define {name} {value}\n" for name, value in unit.options.defines)
        return f'{macros}#include "{alias}"\n'

    def _translate(self, unit: Unit, headers: Sequence[str]) -> _Assembly:
        stub = self._stub(unit)
        folders = [self._workshop.argument(folder) for folder in unit.options.folders]

        def command(*more: str) -> list[str]:
            flags = (*unit.options.flags, *ANNOTATING_FLAGS, *more)
            return self._backend.compile(f"{unit.name}.c", f"{unit.name}.asm", folders, flags)

        def run(text: str, *more: str) -> _Assembly:
            (self._workshop.folder / f"{unit.name}.c").write_bytes(os.fsencode(text))
            succeeded, messages = self._workshop.run(command(*more))
            messages = without_stub(messages, unit, self._workshop.alias(unit.source))
            if not succeeded or FAILED_ASSERTION in messages:
                raise self._failure(unit, messages.replace(FAILED_ASSERTION, ": error 215:"))
            assembly, debug_types = self._read(f"{unit.name}.asm"), self._read(f"{unit.name}.adb")
            return _Assembly(assembly, debug_types, messages)

        def make() -> _Assembly:
            first = run(stub)
            text = repaired(first.text, lambda other: run(other or stub, UNOPTIMISED_FLAG).text)
            return replace(first, text=text)

        recipe, files = repr((stub, command())), [str(unit.source), *headers]
        if not self._usage.headers.isdisjoint(headers):
            options = os.fsencode(" ".join((stub, *unit.options.flags)))
            visible = functools.partial(self._usage.visible_part, files, options)
            recipe += self._store.result(str, unit, ("usage", recipe), files, visible)
            files = [file for file in files if file not in self._usage.headers]
        return self._store.result(_Assembly, unit, recipe, files, make)

    def _assemble(self, unit: Unit, assembly: str) -> ObjectFile:
        own = () if unit.is_shared else (self._workshop.game,)
        folders = (*own, unit.source.parent, *unit.options.folders)
        files = self._scanner.assembler_files(assembly, folders)
        source, output = f"{unit.name}.s", f"{unit.name}.o"
        arguments = [self._workshop.argument(folder) for folder in folders] if files else []
        command = self._backend.assemble(source, output, arguments)

        def make() -> ObjectFile:
            (self._workshop.folder / source).write_text(assembly, "latin-1")
            succeeded, messages = self._workshop.run(command)
            if not succeeded:
                alias = None if unit.is_c else self._workshop.alias(unit.source)
                raise self._failure(unit, at_source_lines(messages, source, assembly, alias))
            return parse_object(self._read(output))

        recipe = (digest(assembly.encode()), command)
        return self._store.result(ObjectFile, unit, recipe, files, make)

    def _compile(self, unit: Unit) -> Compiled:
        headers: tuple[str, ...] = ()
        if unit.is_c:
            headers = self._scanner.headers(unit.source, unit.options.folders)
            assembly = self._translate(unit, headers)
        else:
            self._inputs.note(unit.source)
            text = unit.source.read_text("latin-1").removeprefix(BYTE_ORDER_MARK)
            assembly = _Assembly(text + "\n")
        return Compiled(
            unit.name,
            unit.origin,
            self._assemble(unit, assembly.text),
            unit,
            headers,
            assembly.text,
            assembly.debug_types,
            assembly.warnings and self._workshop.with_real_paths(tidy(assembly.warnings)),
        )

    def compile_all(self, units: Sequence[Unit], meanwhile: Callable[[], object]) -> list[Compiled]:
        """`meanwhile` runs while the compiler does."""
        shared = [unit for unit in units if unit.is_shared]
        library = Library(shared, self._store.identity, self._inputs)
        ready = library.load()
        modules = {module.name: module for module in ready or ()}
        rest = [unit for unit in units if unit.name not in modules]
        rest.sort(key=lambda unit: _urgency(unit, self._store.last_changed), reverse=True)
        modules |= _in_parallel([functools.partial(self._compile, it) for it in rest], meanwhile)
        if ready is None:
            library.save([modules[unit.name] for unit in shared])
        return [modules[unit.name] for unit in units]

    def reassemble_all(self, changed: Sequence[Compiled]) -> dict[str, Compiled]:
        """New objects, by name, for modules whose `assembly` has been edited."""

        def reassemble(module: Compiled) -> Compiled:
            assert module.unit is not None
            return replace(module, object=self._assemble(module.unit, module.assembly))

        return _in_parallel([functools.partial(reassemble, module) for module in changed])


def _urgency(unit: Unit, last_build: float) -> tuple[bool, int]:
    """Files just saved go first, and then the slowest, so that no core waits for one at the end."""
    stat = unit.source.stat()
    is_code = unit.is_c and unit.origin != "generated"
    return stat.st_ctime > last_build, stat.st_size * (CODE_COST if is_code else 1)


def _in_parallel(
    jobs: Sequence[Callable[[], Compiled]], meanwhile: Callable[[], object] = object
) -> dict[str, Compiled]:
    """Tries each job here, and hands it to a thread if the store lacks its result."""
    done, futures = [], []
    pool = ThreadPoolExecutor(os.process_cpu_count())
    try:
        for job in jobs:
            try:
                done.append(job())
            except NotStoredError:
                futures.append(pool.submit(job))
        meanwhile()
        with counting("Compiling", len(futures)) as show:
            for count, future in enumerate(as_completed(futures), 1):
                done.append(future.result())
                show(count)
    finally:
        pool.shutdown(cancel_futures=True)
    return {module.name: module for module in done}
