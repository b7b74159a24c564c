"""Turns what the compiler, assembler and linker print into errors at the user's own lines."""

import functools
import re
from collections.abc import Sequence
from pathlib import Path

from gbforge.errors import ForgeError, suggest
from gbforge.project.folder import MANIFEST_NAME
from gbforge.resources import rom_source
from gbforge.toolchain.backends import Backend, Sdcc
from gbforge.toolchain.install import GET_GBDK
from gbforge.toolchain.units import Unit

MOST_LINES = 24
_PLACE = re.compile(r"(.+?):(\d+):(?:(\d+):)? *(.*)")
_NOISE = re.compile(
    r"(In file included|\s+) from \w+\.c:|compilation terminated|.*subprocess error"
)
_UNDECLARED = re.compile(r"function '(\w+)' implicit declaration|Undefined identifier '(\w+)'")
_DECLARED_NAME = re.compile(r"^(?:#define (\w+)|\w[\w *]*[ *](\w+)(?=[(\[;]))", re.MULTILINE)
_END_OF_FILE = "syntax error: token -> ''"
_MISSING_HEADER = re.compile(r"fatal error: (\S+): No such file")


@functools.cache
def _gbdk_only_names() -> frozenset[str]:
    listing = rom_source("runtime", "gbdk-only.txt").read_text()
    return frozenset(re.sub(r"#.*", "", listing).split())


def needs_gbdk(
    names: list[str], backend: Backend, path: Path | None, line: int | None = None
) -> ForgeError | None:
    """The one message for headers and functions that only full GBDK has, if there are any."""
    only = (
        [name for name in names if name in _gbdk_only_names()] if isinstance(backend, Sdcc) else []
    )
    if not only:
        return None
    return ForgeError(
        f"only full GBDK has {', '.join(dict.fromkeys(only))}, "
        "and this build uses gbforge's own runtime",
        path=path,
        line=line,
        fix=GET_GBDK,
    )


def tidy(messages: str) -> str:
    return "\n".join(line for line in messages.splitlines() if not _NOISE.match(line))


def without_stub(messages: str, unit: Unit, alias: str) -> str:
    """The compiler places the source's end, and the game's macros, in the stub that includes it."""

    def place(found: re.Match[str]) -> str:
        if int(found[1]) <= len(unit.options.defines):
            return f"game/{MANIFEST_NAME}:"
        return f"{alias}:{len(unit.source.read_bytes().rstrip().splitlines()) or 1}:"

    return re.sub(rf"^{unit.name}\.c:(\d+):(?:\d+:)?", place, messages, flags=re.MULTILINE)


def _line_of(path: Path, number: int) -> str | None:
    lines = path.read_text(errors="replace").split("\n") if path.is_file() else []
    return lines[number - 1][:200] if 0 < number <= len(lines) else None


def _declaration_advice(name: str, folders: Sequence[Path]) -> str:
    """Which header has `name`, or else what it may be a misspelling of."""
    declared: dict[str, str] = {}
    for folder in folders:
        for header in sorted(folder.rglob("*.h")):
            for found in _DECLARED_NAME.findall(header.read_text(errors="replace")):
                declared.setdefault("".join(found), header.relative_to(folder).as_posix())
    if header_name := declared.get(name):
        # The parts of the runtime's headers are reached through this one.
        return f'add #include "{"gb/gb.h" if "/parts/" in header_name else header_name}"'
    near = suggest(name, declared)
    return near if near.startswith("did you") else "declare it first, or include its header"


def _header_advice(wanted: str, unit: Unit) -> str:
    folders = unit.options.folders
    known = [path.relative_to(top).as_posix() for top in folders for path in top.rglob("*.h")]
    near = suggest(wanted, [name for name in known if name.endswith(f"/{wanted}")] or known)
    return near if near.startswith("did you") else "list its folder in [build] include"


def compile_error(messages: str, unit: Unit, backend: Backend) -> ForgeError:
    """`messages` already have real paths."""
    lines = tidy(messages).splitlines()
    places = [(line, place) for line in lines if (place := _PLACE.fullmatch(line))]
    errors = [(line, place) for line, place in places if re.search("error", place[4], re.I)]
    if not errors:
        return ForgeError(
            "the compiler failed:\n" + "\n".join(lines[:MOST_LINES]), path=unit.source
        )
    first, place = errors[0]
    path, number = Path(place[1]).absolute(), int(place[2])
    names = _MISSING_HEADER.findall(messages) + re.findall(r"'(\w+)'", messages)
    if refusal := needs_gbdk(names, backend, path, number):
        return refusal
    column = re.search(r"; column (\d+)", place[4])
    others = [line for line, _ in places if line != first][:MOST_LINES]
    # An undeclared function is only a warning, followed by a baffling error about its arguments.
    same_line = "\n".join(line for line, other in places if other.group(1, 2) == place.group(1, 2))
    if unknown := _UNDECLARED.search(same_line):
        name = unknown[1] or unknown[2]
        return ForgeError(
            f"'{name}' is not declared",
            path=path,
            line=number,
            excerpt=_line_of(path, number),
            notes=[line for line in others if line not in same_line],
            fix=_declaration_advice(name, (*unit.options.folders, backend.headers)),
        )
    if _END_OF_FILE in first:
        return ForgeError(
            "the file ends in the middle of a function or a declaration",
            path=path,
            line=number,
            excerpt=_line_of(path, number),
            fix="add the missing }, ) or ;",
        )
    return ForgeError(
        re.sub(r"^(fatal )?error ?\d*: *| *; column \d+", "", place[4]),
        path=path,
        line=number,
        column=int(place[3] or (column[1] if column else 0)) or None,
        excerpt=_line_of(path, number),
        notes=others,
        fix=_header_advice(missing[1], unit)
        if (missing := _MISSING_HEADER.search(first))
        else None,
    )


def at_source_lines(
    messages: str, assembly_name: str, assembly: str, source_alias: str | None
) -> str:
    """Assembler messages that point at the .s file, or at the C line behind the assembly."""
    lines = assembly.split("\n")

    def place(match: re.Match[str]) -> str:
        if source_alias:
            return f"{source_alias}:{match[1]}:"
        comments = (re.match(r";(\w+/.*?:\d+:) ", line) for line in lines[: int(match[1])][::-1])
        return next((comment[1] for comment in comments if comment), match[0])

    return re.sub(rf"{re.escape(assembly_name)}:(\d+):", place, messages)
