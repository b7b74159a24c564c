"""Remembers what a build has looked at, so that the next one can tell whether anything changed.

Files are compared by content. Dates miss an older file that is renamed into place.
"""

import hashlib
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from stat import S_ISREG

ABSENT = "absent"
BY_DATE = "/."
DIGEST_LENGTH = 32
COARSEST_CLOCK_SECONDS = 2
"""Two writes this close together may leave a file with the same times."""
_digests: dict[tuple[str, int, int, int], str] = {}
"""A build looks at most files several times, and reads them once."""
_watching = threading.local()
_hook_added = False


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:DIGEST_LENGTH]


def is_ignored(name: str) -> bool:
    """Editors' swap files and Python's caches come and go without meaning anything."""
    return name.startswith((".", "#", "__pycache__")) or name.endswith("~")


def _content_digest(path: str) -> str:
    stat = os.stat(path)  # noqa: PTH116
    if not S_ISREG(stat.st_mode):
        return ABSENT
    # Unlike the date, no program can set this time, and every write or rename moves it.
    version = (path, stat.st_ino, stat.st_size, stat.st_ctime_ns)
    if known := _digests.get(version):
        return known
    is_settled = time.time() - stat.st_ctime > COARSEST_CLOCK_SECONDS
    hashed = hashlib.sha256()
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123
        # hashlib.file_digest spends more on its buffer than a header takes to hash.
        while piece := file.read(2**16):
            hashed.update(piece)
    result = hashed.hexdigest()[:DIGEST_LENGTH]
    if is_settled:
        _digests[version] = result
    return result


def fingerprint(path: str) -> str:
    """Of a file's content; of its date after BY_DATE; of a folder's names after a slash."""
    try:
        if path.endswith(BY_DATE):
            stat = os.stat(path.removesuffix(BY_DATE))  # noqa: PTH116
            return f"{stat.st_size} {stat.st_mtime_ns}"
        if path.endswith("/"):
            names = sorted(name for name in os.listdir(path) if not is_ignored(name))  # noqa: PTH208
            return digest(os.fsencode("/".join(names)))
        return _content_digest(path)
    except OSError, ValueError:
        return ABSENT


def unchanged(seen: Mapping[str, str]) -> bool:
    return all(fingerprint(path) == before for path, before in seen.items())


def _audit(event: str, arguments: tuple[object, ...]) -> None:
    report: Callable[[str], None] | None = getattr(_watching, "report", None)
    if report is None or event not in ("open", "os.listdir", "os.scandir"):
        return
    target = arguments[0] or "."
    flags = arguments[2] if event == "open" else 0
    if (
        isinstance(target, str | bytes | Path)
        and isinstance(flags, int)
        and not flags & os.O_ACCMODE
    ):
        _watching.report = None
        try:
            report(os.path.abspath(os.fsdecode(target)) + ("" if event == "open" else "/"))  # noqa: PTH100
        finally:
            _watching.report = report


class Inputs:
    """Paths and their fingerprints at the moment each was first looked at."""

    def __init__(self) -> None:
        self.seen: dict[str, str] = {}

    def note(self, path: Path | str) -> str:
        key = str(path)
        if key not in self.seen:
            self.seen[key] = fingerprint(key)
        return self.seen[key]

    def add(self, seen: Mapping[str, str]) -> None:
        """Take over what another step has looked at."""
        for path, before in seen.items():
            self.seen.setdefault(path, before)

    def note_date(self, path: Path) -> None:
        """For a program, which is too large to read at every build."""
        self.note(f"{path}{BY_DATE}")

    def exists(self, path: Path | str) -> bool:
        """Whether the file is there. Its absence counts as an input too."""
        return self.note(path) != ABSENT

    def walk(self, folder: Path, skip: Callable[[Path], bool] = lambda _: False) -> list[Path]:
        """Every file below `folder`, in a fixed order."""
        found: list[Path] = []
        visited = set()
        for top, folders, names in os.walk(folder, followlinks=True):
            real = os.path.realpath(top)
            if real in visited:
                folders.clear()
                continue
            visited.add(real)
            self.note(f"{top}/")
            folders[:] = sorted(n for n in folders if not (is_ignored(n) or skip(Path(top, n))))
            found += [Path(top, name) for name in sorted(names) if not is_ignored(name)]
        return found

    @contextmanager
    def noting_reads(self, input_behind: Callable[[str], str | None]) -> Iterator[None]:
        """Notes whatever this thread reads or lists, so that a generator need declare nothing.

        `input_behind` gives the path to note for each one, or None.
        """
        global _hook_added
        if not _hook_added:
            sys.addaudithook(_audit)
            _hook_added = True
        outer = getattr(_watching, "report", None)
        _watching.report = lambda path: (wanted := input_behind(path)) and self.note(wanted)
        try:
            yield
        finally:
            _watching.report = outer
