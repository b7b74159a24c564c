"""The two back ends: real GBDK through lcc, and plain SDCC with gbforge's runtime.

Commands run in a scratch folder where `TOOLS` links to the installation, so that they hold only
short relative paths: lcc and SDCC both mishandle spaces in theirs.
"""

import os
import re
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

TOOLS = "tools"
OLDEST_SDCC = (4, 5)
# SDCC spends much of its time on small allocations and the page faults behind them. These let the
# GNU C library keep more freed blocks at hand, and take its memory in large pages.
ALLOCATOR_SETTINGS = ":".join(
    f"glibc.malloc.{setting}" for setting in ("tcache_count=60000", "top_pad=4194304", "hugetlb=1")
)
# lcc's own defaults.
AREA_BASES = {"_CODE": 0x0200, "_DATA": 0xC0A0}
LINKER_SYMBOLS = {"_shadow_OAM": 0xC000, ".STACK": 0xE000, ".refresh_OAM": 0xFF80}


@dataclass(frozen=True)
class Backend(ABC):
    name: ClassVar[str]
    home: Path
    """The installation: the folder that holds bin/."""
    sdcc_version: str

    @property
    def is_recent(self) -> bool:
        return tuple(map(int, re.findall(r"\d+", self.sdcc_version)[:2])) >= OLDEST_SDCC

    def files(self) -> list[Path]:
        return [self.home / "bin" / "sdcc", *self.libraries()]

    def identity(self) -> str:
        """Changes whenever the installation would compile or link differently."""
        stats = [path.stat() for path in self.files()]
        return repr((self.name, self.sdcc_version, [(s.st_size, s.st_mtime_ns) for s in stats]))

    def environment(self) -> dict[str, str]:
        """Nothing from the user's shell may reach the ROM: not CPATH, nor the date."""
        return {
            "PATH": f"{TOOLS}/bin:{os.defpath}",
            "GBDKDIR": f"{TOOLS}/",
            "TMPDIR": ".",
            "LC_ALL": "C",
            "SOURCE_DATE_EPOCH": "0",
            "GLIBC_TUNABLES": ALLOCATOR_SETTINGS,
        }

    @property
    @abstractmethod
    def headers(self) -> Path: ...

    @abstractmethod
    def describe(self) -> str: ...

    @abstractmethod
    def libraries(self) -> list[Path]:
        """Archives, in search order."""

    @abstractmethod
    def compile(
        self, source: str, output: str, folders: Sequence[str], flags: Sequence[str]
    ) -> list[str]:
        """C to assembly, with debug information in a .adb beside it."""

    @abstractmethod
    def assemble(self, source: str, output: str, folders: Sequence[str]) -> list[str]: ...

    @abstractmethod
    def link(self, objects: Sequence[str], output: str, script: str) -> list[str]:
        """Objects to Intel HEX, with a .noi beside it. `script` is a file of more options."""


class Sdcc(Backend):
    name = "sdcc"

    @property
    def headers(self) -> Path:
        return self.home / "share/sdcc/include"

    def describe(self) -> str:
        return f"SDCC {self.sdcc_version}"

    def libraries(self) -> list[Path]:
        return [self.home / "share/sdcc/lib/sm83/sm83.lib"]

    def compile(
        self, source: str, output: str, folders: Sequence[str], flags: Sequence[str]
    ) -> list[str]:
        return [
            f"{TOOLS}/bin/sdcc",
            *("-msm83", "--fsigned-char", "--no-optsdcc-in-asm", "--debug", "--nostdinc"),
            *("-D__PORT_sm83", "-D__TARGET_gb"),
            *(f"-I{folder}" for folder in (*folders, f"{TOOLS}/share/sdcc/include")),
            *flags,
            *("-S", source, "-o", output),
        ]

    def assemble(self, source: str, output: str, folders: Sequence[str]) -> list[str]:
        return [f"{TOOLS}/bin/sdasgb", "-pog", *(f"-I{f}" for f in folders), output, source]

    def link(self, objects: Sequence[str], output: str, script: str) -> list[str]:
        command = [f"{TOOLS}/bin/sdldgb", "-n", "-i", "-j"]
        for option, values in (("-g", LINKER_SYMBOLS), ("-b", AREA_BASES)):
            for name, address in values.items():
                command += [option, f"{name}={address:#x}"]
        return [*command, "-f", script, output, *objects]


class Gbdk(Backend):
    name = "gbdk"

    @property
    def headers(self) -> Path:
        return self.home / "include"

    @property
    def startup(self) -> Path:
        return self.home / "lib/gb/crt0.o"

    def describe(self) -> str:
        return f"GBDK with SDCC {self.sdcc_version}"

    def libraries(self) -> list[Path]:
        return [self.home / "lib/sm83/sm83.lib", self.home / "lib/gb/gb.lib"]

    def compile(
        self, source: str, output: str, folders: Sequence[str], flags: Sequence[str]
    ) -> list[str]:
        options = ["--debug", "--nostdinc", *(f"-I{folder}" for folder in folders), *flags]
        return [f"{TOOLS}/bin/lcc", *(f"-Wf{o}" for o in options), "-S", "-o", output, source]

    def assemble(self, source: str, output: str, folders: Sequence[str]) -> list[str]:
        return [f"{TOOLS}/bin/lcc", *(f"-Wa-I{f}" for f in folders), "-c", "-o", output, source]

    def link(self, objects: Sequence[str], output: str, script: str) -> list[str]:
        # `objects` already holds the start-up code and the library members. -K leaves overflows
        # to the budget, which says more about them.
        options = ("-no-crt", "-no-libs", "-K", "-Wl-j", f"-Wl-f{script}")
        return [f"{TOOLS}/bin/lcc", *options, "-o", output, *objects]


def probe(kind: type[Backend], home: Path) -> Backend | None:
    """The back end installed in `home`, whatever its age, or None if it is missing or broken."""
    try:
        banner = subprocess.run(
            [home / "bin" / "sdcc", "--version"], capture_output=True, check=False, timeout=60
        ).stdout
    except OSError, subprocess.TimeoutExpired:
        return None
    version = re.search(rb" (\d+\.\d+\.\d+ #\d+)", banner)
    if version is None:
        return None
    backend = kind(home, version[1].decode())
    return backend if all(path.is_file() for path in backend.libraries()) else None
