"""Keeps what the compiler has made, under a hash of all that went into it.

That is the compiler, the command, and the content of the source and its headers. So an incremental
build cannot differ from a clean one. The engine and the runtime are kept in the user's cache, for
all games.
"""

import contextlib
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec

from gbforge.errors import ForgeError
from gbforge.files import write_whole
from gbforge.inputs import Inputs, digest, fingerprint, unchanged
from gbforge.resources import cache_folder
from gbforge.toolchain.units import Unit
from gbforge.toolchain.workshop import Workshop


class NotStoredError(Exception):
    """The thread that made the store only looks results up. Other threads run the tools."""


class Store:
    def __init__(self, folder: Path, workshop: Workshop, inputs: Inputs) -> None:
        # What is stored is also the work of this package, so a newer one must not find it.
        own = [fingerprint(str(path)) for path in sorted(Path(__file__).parent.glob("*.py"))]
        self.identity = digest(repr((workshop.backend.identity(), own)).encode())
        self.last_changed = folder.stat().st_ctime if folder.is_dir() else 0
        self._folder = folder
        self._shared_folder = cache_folder("objects")
        self._workshop = workshop
        self._inputs = inputs
        self._used: set[str] = set()
        self._owner = threading.current_thread()

    def result[Result](
        self,
        kind: type[Result],
        unit: Unit,
        recipe: object,
        files: Sequence[str],
        make: Callable[[], Result],
    ) -> Result:
        """What `make` returns, which must depend only on `recipe` and the content of `files`."""
        seen = {file: self._inputs.note(file) for file in files}
        contents = [(self._workshop.alias(file), seen[file]) for file in files]
        key = digest(repr((self.identity, recipe, contents)).encode())
        self._used.add(key)
        entry = (self._shared_folder if unit.is_shared else self._folder) / key
        with contextlib.suppress(OSError, msgspec.DecodeError, UnicodeDecodeError):
            return msgspec.msgpack.decode(entry.read_bytes(), type=kind)
        if threading.current_thread() is self._owner:
            raise NotStoredError
        made = make()
        # A file saved during the compile may not be the one that the key describes.
        if unchanged(seen):
            with contextlib.suppress(ForgeError):
                write_whole(entry, msgspec.msgpack.encode(made))
        return made

    def forget_unused(self) -> None:
        """Keeps the game's folder from growing with every edit."""
        for entry in self._folder.glob("*"):
            if entry.name not in self._used:
                entry.unlink()
