"""What one build leaves for the next, in NAME.build/."""

import contextlib
import os
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

import gbforge
from gbforge.files import write_whole
from gbforge.inputs import digest, unchanged
from gbforge.resources import rom_source

Result = TypeVar("Result")


def tools_fingerprint() -> str:
    """Changes when gbforge itself is upgraded or edited."""
    stats = []
    for root in (Path(gbforge.__file__).parent, rom_source("templates")):
        for top, folders, names in os.walk(root):
            folders[:] = sorted(name for name in folders if name != "__pycache__")
            for name in sorted(names):
                stat = os.stat(f"{top}/{name}")  # noqa: PTH116
                stats.append((top, name, stat.st_size, stat.st_mtime_ns))
    return digest(repr(stats).encode())


class Stamp(msgspec.Struct, Generic[Result], frozen=True):
    """The result of a step, which holds while nothing that the step read or wrote has changed."""

    settings: str
    files: dict[str, str]
    result: Result

    def save(self, path: Path) -> None:
        write_whole(path, msgspec.msgpack.encode(self))


def load_stamp(path: Path, kind: type[Stamp[Result]], settings: str) -> Stamp[Result] | None:
    """The stamp at `path`, if it still holds."""
    with contextlib.suppress(OSError, ValueError, msgspec.DecodeError):
        stamp = msgspec.msgpack.decode(path.read_bytes(), type=kind)
        if stamp.settings == settings and unchanged(stamp.files):
            return stamp
    return None
