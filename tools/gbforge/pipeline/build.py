"""Builds a game."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from gbforge.budget.report import Report
from gbforge.errors import ForgeError
from gbforge.files import write_whole
from gbforge.inputs import Inputs, digest, unchanged
from gbforge.pipeline.paths import Outputs, remove_outputs_of
from gbforge.pipeline.state import Stamp, load_stamp, tools_fingerprint
from gbforge.project.load import MANIFEST_NAME, Game, find_game, load_game
from gbforge.project.manifest import Manifest
from gbforge.toolchain.backends import Backend
from gbforge.toolchain.discover import choose_backend

if TYPE_CHECKING:
    from gbforge.pipeline.compile import Image


@dataclass(frozen=True)
class Built:
    rom: Path
    manifest: Manifest
    report: Report
    compiler: str
    was_current: bool
    """Nothing had changed since the last build."""
    warnings: list[str]


@contextmanager
def _locked(work: Path) -> Iterator[None]:
    """The system releases this lock when its holder dies, however that happens."""
    with (work / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


class _Build:
    def __init__(self, start: Path, out: Path | None, backend: str | None, inputs: Inputs) -> None:
        folder = find_game(start)
        out = out.resolve() if out else folder / "build"
        self.inputs = inputs
        inputs.note(folder / MANIFEST_NAME)
        try:
            self.game: Game = load_game(folder)
            self.backend: Backend = choose_backend(backend)
        except ForgeError:
            remove_outputs_of(folder, out)
            raise
        self.outputs = Outputs(out, self.game.manifest.name)
        self.outputs.claim(folder)
        self.settings = repr(
            (tools_fingerprint(), str(folder), str(out), digest(self.game.text.encode()))
        )

    def link_and_measure(self) -> tuple["Image", Report]:
        from gbforge.budget.measure import measure
        from gbforge.pipeline.compile import compile_game
        from gbforge.pipeline.generate import generate
        from gbforge.pipeline.sources import list_sources

        sources = list_sources(self.game, self.outputs.out, self.inputs)
        generated = generate(self.game, sources.templates, self.outputs, self.settings, self.inputs)
        image = compile_game(self.game, sources, generated, self.outputs, self.backend, self.inputs)
        return image, measure(self.game.manifest, generated.layout, image.program)

    def publish(self, image: "Image") -> None:
        from gbforge.toolchain.header import finish_cartridge

        # The ROM comes last: once it is there, so is everything that describes it.
        for suffix, content in (
            (".sym", image.sym.encode("latin-1")),
            (".cdb", image.program.cdb.encode("latin-1")),
            (".debug.json", msgspec.json.encode(image.record)),
            (".gb", finish_cartridge(image.program.rom, self.game.manifest)),
        ):
            write_whole(self.outputs.file(suffix), content)
            self.inputs.note(self.outputs.file(suffix))

    def run(self) -> Built:
        path = self.outputs.work / "rom.stamp"
        settings = self.settings + self.backend.identity()
        stamp = load_stamp(path, Stamp[Report], settings)
        was_current, warnings = stamp is not None, []
        if stamp is None:
            from gbforge.budget.enforce import enforce

            self.outputs.remove()
            image, report = self.link_and_measure()
            enforce(report)
            self.publish(image)
            stamp, warnings = Stamp(settings, self.inputs.seen, report), image.warnings
            # A source saved during the build may be in this ROM in either form.
            if unchanged(stamp.files):
                stamp.save(path)
        self.inputs.seen |= stamp.files
        compiler = self.backend.describe()
        return Built(
            self.outputs.rom, self.game.manifest, stamp.result, compiler, was_current, warnings
        )


def build(
    folder: Path | str,
    out: Path | str | None = None,
    backend: str | None = None,
    inputs: Inputs | None = None,
) -> Built:
    """Bring the ROM of the game at or above `folder` up to date, or raise ForgeError and remove it.

    `inputs` collects the files that the build has looked at, even if it fails.
    """
    job = _Build(Path(folder), Path(out) if out else None, backend, inputs or Inputs())
    with _locked(job.outputs.work):
        return job.run()


def measure_game(
    folder: Path | str, out: Path | str | None = None, backend: str | None = None
) -> Report:
    """The game's budget, whether or not it fits. No ROM is written."""
    job = _Build(Path(folder), Path(out) if out else None, backend, Inputs())
    with _locked(job.outputs.work):
        return job.link_and_measure()[1]


def is_rom(path: Path) -> bool:
    return not path.is_dir() and path.name != MANIFEST_NAME


def rom_for(path: Path | str, out: Path | str | None = None, backend: str | None = None) -> Path:
    """`path` itself if it is a ROM, or else the up-to-date ROM of the game in that folder."""
    path = Path(path)
    if not path.exists():
        raise ForgeError(
            "no such file or folder", path=path, fix="give a game's folder or a .gb file"
        )
    return path if is_rom(path) else build(path, out, backend).rom
