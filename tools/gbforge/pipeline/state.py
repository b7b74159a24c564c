"""What one build leaves for the next, in NAME.build/."""

import contextlib
import marshal
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import gbforge
from gbforge.files import write_whole
from gbforge.inputs import Inputs, digest, unchanged


def tools_fingerprint() -> str:
    """Changes when Python or gbforge itself is upgraded or edited."""
    stats: list[object] = [sys.version]
    for top, folders, names in os.walk(Path(gbforge.__file__).parent):
        folders[:] = sorted(name for name in folders if name != "__pycache__")
        for name in sorted(names):
            stat = os.stat(f"{top}/{name}")  # noqa: PTH116
            stats.append((top, name, stat.st_size, stat.st_mtime_ns))
    return digest(repr(stats).encode())


def save_stamp(path: Path, settings: str, files: Mapping[str, str], result: Any) -> None:
    """Keep a step's result, which holds while none of the files that it read or wrote changes."""
    write_whole(path, marshal.dumps((settings, dict(files), result)))


def load_stamp(path: Path, settings: str, inputs: Inputs) -> Any:
    """The saved result, or None if it no longer holds. Its files are added to `inputs`."""
    with contextlib.suppress(OSError, EOFError, ValueError, TypeError):
        saved_settings, files, result = marshal.loads(path.read_bytes())
        if saved_settings == settings and unchanged(files):
            inputs.add(files)
            return result
    return None
