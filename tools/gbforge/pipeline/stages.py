"""Takes a game through every stage."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

import msgspec

from gbforge.budget.report import Report
from gbforge.errors import ForgeError
from gbforge.files import write_if_changed, write_whole
from gbforge.inputs import Inputs, unchanged
from gbforge.pipeline.compile import Image, compile_game
from gbforge.pipeline.editor import compile_commands
from gbforge.pipeline.generate import generate
from gbforge.pipeline.paths import Outputs, outputs_of
from gbforge.pipeline.request import Built, Request
from gbforge.pipeline.sources import list_sources
from gbforge.project.folder import MANIFEST_NAME
from gbforge.project.load import load_game
from gbforge.toolchain.discover import choose_backend, compiler_files
from gbforge.toolchain.header import finish_cartridge


@contextmanager
def _locked(work: Path) -> Iterator[None]:
    """The system releases this lock when its holder dies, however that happens."""
    with (work / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _import_budget() -> None:
    """This takes a tenth of a rebuild's time, unless it is done while the compiler runs."""
    for name in ("measure", "stack.analysis", "enforce", "terminal"):
        import_module(f"gbforge.budget.{name}")


class Stages:
    def __init__(self, request: Request, inputs: Inputs) -> None:
        self._request = request
        self._inputs = inputs
        inputs.note(request.folder / MANIFEST_NAME)
        try:
            self._game = load_game(request.folder)
            self._backend = choose_backend(request.backend)
        except ForgeError:
            for outputs in outputs_of(request.folder, request.out):
                outputs.remove()
            raise
        for path in compiler_files(self._backend):
            inputs.note_date(path)
        self._outputs = Outputs(request.out, self._game.manifest.name)
        self._outputs.claim(request.folder)

    def _link_and_measure(self) -> tuple[Image, Report]:
        game, outputs, inputs = self._game, self._outputs, self._inputs
        sources = list_sources(game, outputs.out, inputs)
        generated = generate(game, sources.templates, outputs, self._request.tools, inputs)
        image = compile_game(
            game, sources, generated, outputs, self._backend, inputs, _import_budget
        )
        from gbforge.budget.measure import measure
        from gbforge.budget.stack.reuse import Memo

        memo = Memo(outputs.work / "call-graph", self._request.tools)
        return image, measure(game.manifest, generated.layout, image.program, memo)

    def _publish(self, image: Image) -> None:
        # Editors look for it in the game's own build/, which no other game shares.
        if self._outputs.out == self._game.folder / "build":
            commands = compile_commands(image.record, str(self._game.folder))
            write_if_changed(self._outputs.out / "compile_commands.json", commands)
        # The ROM comes last: once it is there, so is everything that describes it.
        for suffix, content in (
            (".sym", image.sym.encode("latin-1")),
            (".cdb", image.program.cdb.encode("latin-1")),
            (".debug.json", msgspec.json.encode(image.record)),
            (".gb", finish_cartridge(image.program.rom, self._game.manifest)),
        ):
            write_whole(self._outputs.file(suffix), content)
            self._inputs.note(self._outputs.file(suffix))

    def measure(self) -> Report:
        with _locked(self._outputs.work):
            return self._link_and_measure()[1]

    def build(self) -> Built:
        with _locked(self._outputs.work):
            # Another process may have done the work while this one waited.
            if current := self._request.current(self._outputs, self._inputs):
                return current
            self._outputs.remove()
            image, report = self._link_and_measure()
            from gbforge.budget.enforce import enforce
            from gbforge.budget.terminal import summary

            enforce(report)
            self._publish(image)
            built = Built(
                self._outputs.rom, self._backend.describe(), summary(report), image.warnings
            )
            # A source saved during the build may be in this ROM in either form.
            if unchanged(self._inputs.seen):
                self._request.remember(self._outputs, self._inputs, built)
            return built
