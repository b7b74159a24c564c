"""The compiled engine and runtime as one file, far quicker to read than their many objects."""

import contextlib
from collections.abc import Sequence

import msgspec

from gbforge.errors import ForgeError
from gbforge.files import write_whole
from gbforge.inputs import Inputs, digest, unchanged
from gbforge.resources import cache_folder, rom_source
from gbforge.toolchain.objects import ObjectFile
from gbforge.toolchain.units import SHARED_ORIGINS, Compiled, Unit


class _Member(msgspec.Struct, frozen=True, array_like=True):
    object: ObjectFile
    headers: tuple[str, ...]
    debug_types: str
    warnings: str


class Library:
    def __init__(self, units: Sequence[Unit], compiler_identity: str, inputs: Inputs) -> None:
        self._units = units
        files = (path for origin in SHARED_ORIGINS for path in inputs.walk(rom_source(origin)))
        self._sources = {str(path): inputs.note(path) for path in files}
        key = digest(repr((compiler_identity, self._sources)).encode())
        self._path = cache_folder("objects", f"library-{key}")

    def load(self) -> list[Compiled] | None:
        with contextlib.suppress(OSError, ValueError, msgspec.DecodeError):
            members = msgspec.msgpack.decode(self._path.read_bytes(), type=list[_Member])
            return [
                Compiled(u.name, u.origin, m.object, u, m.headers, "", m.debug_types, m.warnings)
                for u, m in zip(self._units, members, strict=True)
            ]
        return None

    def save(self, modules: Sequence[Compiled]) -> None:
        members = [_Member(m.object, m.headers, m.debug_types, m.warnings) for m in modules]
        if unchanged(self._sources):
            with contextlib.suppress(ForgeError):
                write_whole(self._path, msgspec.msgpack.encode(members))
