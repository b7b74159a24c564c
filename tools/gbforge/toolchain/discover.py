"""Chooses the compiler."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from gbforge.errors import ForgeError
from gbforge.toolchain.backends import Backend, Gbdk, Sdcc, probe
from gbforge.toolchain.install import GET_GBDK, cached_home, install_compiler

KINDS: list[type[Backend]] = [Gbdk, Sdcc]


class Candidate(Struct, frozen=True):
    """A place that looks as if it held a compiler."""

    found_by: str
    home: Path
    backend: Backend | None

    @property
    def problem(self) -> str | None:
        if self.backend is None:
            return f"{self.found_by}: {self.home} holds no working compiler for the Game Boy"
        if not self.backend.is_recent:
            return (
                f"{self.found_by}: {self.backend.describe()} is not used, "
                "because SDCC before 4.5 miscompiles ordinary C"
            )
        return None


def candidates(kinds: list[type[Backend]]) -> Iterator[Candidate]:
    """In order of preference."""
    if Gbdk in kinds and (chosen := os.environ.get("GBDK_HOME")):
        home = Path(chosen).expanduser().resolve()
        yield Candidate("GBDK_HOME", home, probe(Gbdk, home))
    for kind in kinds:
        program = "lcc" if kind is Gbdk else "sdcc"
        if found := shutil.which(program):
            home = Path(found).resolve().parent.parent
            yield Candidate(f"{program} on PATH", home, probe(kind, home))
    for kind in kinds:
        if (home := cached_home(kind)).exists():
            yield Candidate("gbforge's cache", home, probe(kind, home))


def choose_backend(name: str | None = None) -> Backend:
    """The best compiler there is, of the named back end if any. Installs one if need be."""
    kinds = [kind for kind in KINDS if name in (None, kind.name)]
    if not kinds:
        raise ForgeError(f"there is no back end '{name}'", fix="choose gbdk or sdcc")
    passed_over = []
    for candidate in candidates(kinds):
        if candidate.backend and not candidate.problem:
            return candidate.backend
        if candidate.found_by == "GBDK_HOME":
            raise ForgeError(str(candidate.problem), fix=f"unset GBDK_HOME, or {GET_GBDK}")
        passed_over.append(str(candidate.problem))
    return install_compiler(kinds, passed_over)


def compiler_files(chosen: Backend) -> list[Path]:
    """Files whose change, arrival or removal may lead to another choice or another ROM."""
    on_path = (Path(found) for program in ("lcc", "sdcc") if (found := shutil.which(program)))
    return [*chosen.files(), *on_path, *(cached_home(kind) / "bin" / "sdcc" for kind in KINDS)]
