"""Finds the files that a source may include, without running the preprocessor.

Conditions are ignored, so the answer can hold too many files but never too few. Every place
that was searched in vain is noted as well: a header created there would be found first.
"""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from gbforge.inputs import Inputs

_C_INCLUDE = re.compile(
    rb"(?:#[ \t]*(?:include(?:_next)?|embed)\b|__has_include\s*\()"
    rb'[ \t]*(?:"([^"\n]+)"|<([^>\n]+)>|(\w))'
)
_ASSEMBLER_INCLUDE = re.compile(r'^[^;\n]*?\.(include|incbin)\s*"([^"\n]+)"', re.MULTILINE | re.I)


class IncludeScanner:
    def __init__(self, inputs: Inputs) -> None:
        self._inputs = inputs
        self._direct: dict[tuple[str, tuple[Path, ...]], list[str]] = {}

    def _find(self, name: str, folders: Sequence[Path | str]) -> Iterator[str]:
        for folder in folders:
            if self._inputs.exists(candidate := os.path.normpath(os.path.join(folder, name))):  # noqa: PTH118
                yield candidate
                return

    def _included_by(self, path: str, folders: tuple[Path, ...]) -> list[str]:
        if (path, folders) not in self._direct:
            self._inputs.note(path)
            beside = (Path(path).parent, *folders)
            found: list[str] = []
            for quoted, angled, macro in _C_INCLUDE.findall(Path(path).read_bytes()):
                if macro:
                    # A macro could name any header.
                    files = (file for folder in beside for file in self._inputs.walk(folder))
                    found += (str(file) for file in files if file.suffix in (".h", ".inc", ".c"))
                else:
                    found += self._find(
                        os.fsdecode(quoted or angled), beside if quoted else folders
                    )
            self._direct[path, folders] = found
        return self._direct[path, folders]

    def headers(self, source: Path, folders: tuple[Path, ...]) -> tuple[Path, ...]:
        found = {str(source): None}
        pending = [str(source)]
        while pending:
            for header in self._included_by(pending.pop(), folders):
                if header not in found:
                    found[header] = None
                    pending.append(header)
        return tuple(map(Path, found))[1:]

    def assembler_files(self, assembly: str, folders: Sequence[Path]) -> list[Path]:
        found: list[Path] = []
        pending = [assembly] if ".inc" in assembly.lower() else []
        while pending:
            for directive, name in _ASSEMBLER_INCLUDE.findall(pending.pop()):
                for path in map(Path, self._find(os.fsdecode(name.encode("latin-1")), folders)):
                    if path not in found:
                        found.append(path)
                        if directive.lower() == "include":
                            pending.append(path.read_text("latin-1"))
        return found
