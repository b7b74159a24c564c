"""The second half of a build: compiling and linking."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from gbforge.inputs import Inputs
from gbforge.pipeline.generate import Generated
from gbforge.pipeline.paths import Outputs
from gbforge.pipeline.sources import GameSources
from gbforge.project.load import Game
from gbforge.resources import rom_source
from gbforge.toolchain.backends import Backend, Sdcc
from gbforge.toolchain.banks import assign_banks
from gbforge.toolchain.compiler import Compiler
from gbforge.toolchain.debug_files import DebugFiles
from gbforge.toolchain.link import link
from gbforge.toolchain.program import Program
from gbforge.toolchain.record import BuildRecord, ModuleRecord
from gbforge.toolchain.resolve import resolve
from gbforge.toolchain.store import Store
from gbforge.toolchain.units import Options, Unit, make_units
from gbforge.toolchain.usage import Usage
from gbforge.toolchain.workshop import Workshop


class Plan(Struct, frozen=True):
    required: list[Unit]
    optional: list[Unit]
    """Linked only when something refers to them."""
    options: Options
    asset_headers: list[Path]
    """Those that gbforge's own templates wrote."""


class Image(Struct, frozen=True):
    program: Program
    sym: str
    record: BuildRecord
    warnings: list[str]


def plan_units(
    game: Game,
    sources: GameSources,
    generated: Generated,
    outputs: Outputs,
    backend: Backend,
    inputs: Inputs,
) -> Plan:
    spec = game.manifest.build
    has_runtime = isinstance(backend, Sdcc)
    runtime = Options((rom_source("runtime", "include"),) if has_runtime else ())
    engine = Options((rom_source("engine", "include"), *runtime.folders))
    own = Options(
        (*sources.folders, *spec.include, outputs.generated, *engine.folders),
        tuple(
            (name, str(int(v) if isinstance(v, bool) else v)) for name, v in spec.defines.items()
        ),
        tuple(flag.removeprefix("-Wf") for flag in spec.flags),
    )
    rendered = [outputs.generated / name for name in generated.files]
    from_game = {outputs.generated / name.removesuffix(".j2") for name in sources.templates}

    # The shared modules are named first, so that their names and cache keys never vary.
    taken: set[str] = set()
    required: list[Unit] = []
    shared = make_units(inputs.walk(rom_source("engine", "src")), "engine", engine, taken)
    if has_runtime:
        required += make_units([rom_source("runtime", "crt0.s")], "runtime", runtime, taken)
        shared += make_units(inputs.walk(rom_source("runtime", "src")), "runtime", runtime, taken)
    required += make_units(sources.files, "game", own, taken)
    required += make_units((p for p in rendered if p in from_game), "generated", own, taken)
    from_assets = [path for path in rendered if path not in from_game]
    assets = make_units(from_assets, "generated", own, taken)
    return Plan(required, assets + shared, own, [p for p in from_assets if p.suffix == ".h"])


def _record(
    game: Game,
    plan: Plan,
    generated: Generated,
    backend: Backend,
    program: Program,
    debug: DebugFiles,
) -> BuildRecord:
    modules = [
        ModuleRecord(
            module.name,
            module.origin,
            str(module.source) if module.source else None,
            list(linked.module.headers),
            list(module.pieces),
        )
        for module, linked in zip(program.modules, debug.linked, strict=True)
    ]
    return BuildRecord(
        backend=backend.name,
        compiler=backend.describe(),
        files=debug.files,
        include_folders=[str(folder) for folder in (*plan.options.folders, backend.headers)],
        defines=dict(plan.options.defines),
        modules=modules,
        areas=list(program.areas),
        scenes=generated.scenes,
        budget=game.manifest.budget,
    )


def compile_game(
    game: Game,
    sources: GameSources,
    generated: Generated,
    outputs: Outputs,
    backend: Backend,
    inputs: Inputs,
    meanwhile: Callable[[], object],
) -> Image:
    plan = plan_units(game, sources, generated, outputs, backend, inputs)
    with tempfile.TemporaryDirectory(prefix="gbforge-") as scratch:
        workshop = Workshop(Path(scratch), backend, game.folder, outputs.generated)
        store = Store(outputs.work / "objects", workshop, inputs)
        compiler = Compiler(workshop, store, Usage(plan.asset_headers), inputs)
        compiled = compiler.compile_all(plan.required + plan.optional, meanwhile)
        modules = resolve(compiled[: len(plan.required)], compiled[len(plan.required) :], backend)
        banked = compiler.reassemble_all(assign_banks(modules))
        program, debug = link([banked.get(module.name, module) for module in modules], workshop)
        store.forget_unused()
    warnings = [module.warnings for module in modules if module.warnings]
    return Image(
        program, debug.sym(), _record(game, plan, generated, backend, program, debug), warnings
    )
