"""Measures a linked game against the hardware and game.toml's budgets."""

from gbforge.budget import memory
from gbforge.budget.objects import Objects
from gbforge.budget.report import Report
from gbforge.budget.scenes import collect_art, measure_scene
from gbforge.budget.stack.bound import stack_bound
from gbforge.budget.stack.reuse import Memo, call_graph
from gbforge.codegen.placement import Layout
from gbforge.project.manifest import Manifest
from gbforge.toolchain.program import Program


def measure(
    manifest: Manifest, layout: Layout, program: Program, memo: Memo | None = None
) -> Report:
    """`memo` is where the call graph is kept from one build to the next."""
    objects = Objects(program)
    regions = memory.sort_into_regions(objects.symbols)
    rom = memory.rom_usages(regions, manifest)
    faults = list(memory.overlaps(regions))
    chain = None
    # Where pieces of ROM lie on top of each other, the bytes are no longer the program.
    if not faults and all(usage.used <= usage.capacity for usage in rom.values()):
        chain, faults = stack_bound(call_graph(program, objects, memo), objects, manifest.budget)
    ram = memory.ram_usages(regions, manifest, chain) | memory.save_ram_usages(regions, manifest)
    return Report(
        game=manifest.name,
        backend=program.backend,
        memory=rom | ram,
        scenes={name: measure_scene(it, layout, manifest) for name, it in layout.scenes.items()},
        faults=faults,
        art=collect_art(layout),
    )
