"""Finds the files that a source may include, without running the preprocessor.

Conditions are ignored, so the answer can hold too many files but never too few. Every place
that was searched in vain is noted as well: a header created there would be found first.
"""

import os
import re
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from gbforge.inputs import Inputs

Folders = tuple[str, ...]

_C_INCLUDE = re.compile(
    rb"(?:#[ \t]*(?:include(?:_next)?|embed)\b|__has_include\s*\()"
    rb'[ \t]*(?:"([^"\n]+)"|<([^>\n]+)>|(\w))'
)
_ASSEMBLER_INCLUDE = re.compile(r'\.(include|incbin)\s*"([^"\n]+)"', re.IGNORECASE)


class IncludeScanner:
    """Paths are plain strings here, since pathlib would take most of a rebuild's time."""

    def __init__(self, inputs: Inputs) -> None:
        self._inputs = inputs
        self._direct: dict[tuple[str, Folders], list[str]] = {}
        self._found: dict[tuple[str, Folders], list[str]] = {}

    def _find(self, name: str, folders: Folders) -> list[str]:
        """The first match, or nothing."""
        if (name, folders) not in self._found:
            candidates = (os.path.normpath(os.path.join(top, name)) for top in folders)  # noqa: PTH118
            self._found[name, folders] = list(islice(filter(self._inputs.exists, candidates), 1))
        return self._found[name, folders]

    def _included_by(self, path: str, folders: Folders) -> list[str]:
        if (path, folders) not in self._direct:
            self._inputs.note(path)
            beside = (path.rpartition("/")[0], *folders)
            found: list[str] = []
            for quoted, angled, macro in _C_INCLUDE.findall(Path(path).read_bytes()):
                if macro:
                    # A macro could name any header.
                    files = (file for top in beside for file in self._inputs.walk(Path(top)))
                    found += (str(file) for file in files if file.suffix in (".h", ".inc", ".c"))
                else:
                    found += self._find(
                        os.fsdecode(quoted or angled), beside if quoted else folders
                    )
            self._direct[path, folders] = found
        return self._direct[path, folders]

    def headers(self, source: Path, folders: Sequence[Path]) -> tuple[str, ...]:
        tops = tuple(map(str, folders))
        found = {str(source): None}
        pending = [str(source)]
        while pending:
            for header in self._included_by(pending.pop(), tops):
                if header not in found:
                    found[header] = None
                    pending.append(header)
        return tuple(found)[1:]

    def assembler_files(self, assembly: str, folders: Sequence[Path]) -> list[str]:
        found: list[str] = []
        pending = [assembly] if '"' in assembly else []
        while pending:
            for directive, name in _ASSEMBLER_INCLUDE.findall(pending.pop()):
                for path in self._find(
                    os.fsdecode(name.encode("latin-1")), tuple(map(str, folders))
                ):
                    if path not in found:
                        found.append(path)
                        if directive.lower() == "include":
                            pending.append(Path(path).read_text("latin-1"))
        return found
