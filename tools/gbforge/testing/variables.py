"""`gb.vars`: a ROM's variables and constants by their C names."""

from collections.abc import Callable
from functools import partial
from typing import Any

from gbforge.debuginfo import types
from gbforge.debuginfo.info import UnknownNameError
from gbforge.debuginfo.source import Sources
from gbforge.errors import suggest
from gbforge.hardware import BANKED_WRAM, ENTRY_POINT, WRAM
from gbforge.testing.console import Console
from gbforge.testing.values import Place, Scope

_BYTE = types.integer(1)


class Variables:
    """`vars.name`, or `vars["file.c:name"]` and `vars["function.name"]` for statics.

    A symbol whose type is not known is one unsigned byte in RAM, and an array of them in ROM.
    """

    __slots__ = ("_console", "_places", "_ready", "_scope", "_sources", "_wram_bytes")
    _console: Console
    _places: dict[str, Place]
    _ready: Callable[[], None]
    _scope: Scope
    _sources: Sources
    _wram_bytes: dict[str, int]

    def __init__(
        self, console: Console, sources: Sources, scope: Scope, ready: Callable[[], None]
    ) -> None:
        # Plain assignment would look for a C variable.
        keep = partial(object.__setattr__, self)
        keep("_console", console)
        keep("_sources", sources)
        keep("_scope", scope)
        keep("_ready", ready)
        keep("_places", {})
        keep("_wram_bytes", {})

    def __getitem__(self, name: str) -> Any:
        emulator = self._console.emulator
        if emulator.cpu.PC == ENTRY_POINT:
            self._ready()
        # Tests poll such variables every frame.
        if name in self._wram_bytes:
            return emulator.internals.work_ram[self._wram_bytes[name]]
        if name not in self._places and self._is_constant(name):
            return self._sources.constant(name)
        return self._place(name).get()

    def __setitem__(self, name: str, value: object) -> None:
        self._ready()
        self._place(name).set(value)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") and name.endswith("__"):
            raise AttributeError(name)
        return self[name]

    __setattr__ = __setitem__

    def __contains__(self, name: str) -> bool:
        return self._sources.debug.has_variable(name) or self._is_constant(name)

    def __dir__(self) -> list[str]:
        return [variable.name for variable in self._sources.debug.variables]

    def _is_constant(self, name: str) -> bool:
        return not self._sources.debug.has_variable(name) and name in self._sources.constants

    def _place(self, name: str) -> Place:
        if name in self._places:
            return self._places[name]
        try:
            variable = self._sources.debug.variable(name)
        except UnknownNameError as error:
            if name in self._sources.constants:
                error.message, error.fix = f"'{name}' is a constant, not a variable", None
            elif name.isupper() and self._sources.constants.names:
                error.fix = suggest(name, [*self._sources.constants.names, *dir(self)])
            raise error from None
        kind = self._sources.type_of(variable) or _BYTE
        bank, address = divmod(variable.address, 0x10000)
        if kind == _BYTE and WRAM.start <= address < BANKED_WRAM.start:
            self._wram_bytes[name] = address - WRAM.start
        self._places[name] = Place(self._scope, name, kind, address, bank)
        return self._places[name]
