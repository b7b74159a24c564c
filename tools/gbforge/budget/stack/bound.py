"""The deepest the stack can get: the program's deepest chain, with interrupts on top."""

from collections import defaultdict

from gbforge.budget.objects import Objects
from gbforge.budget.report import Fault, Part
from gbforge.budget.stack.code import Code
from gbforge.budget.stack.graph import Chain, RecursionFoundError, components, deepest_chains
from gbforge.budget.stack.pointers import Pointers
from gbforge.budget.stack.routines import Routines
from gbforge.errors import suggest
from gbforge.project.budget import BudgetSpec
from gbforge.toolchain.program import Program

VECTORS = {
    0x40: "vblank_interrupt",
    0x48: "lcd_interrupt",
    0x50: "timer_interrupt",
    0x58: "serial_interrupt",
    0x60: "joypad_interrupt",
}
RETURN_ADDRESS_BYTES = 2
LIBRARY_RECURSION = {"gprintn": 9, "gprintln": 17}
"""GBDK prints these numbers with a call for each digit."""


def _initial_data(program: Program) -> tuple[range, int]:
    areas = {area.name: area for area in program.areas}
    if "_INITIALIZER" not in areas or "_INITIALIZED" not in areas:
        return range(0), 0
    rom = areas["_INITIALIZER"]
    return range(rom.start, rom.start + rom.size), areas["_INITIALIZED"].start - rom.start


class _CallGraph(dict[int, dict[int, int]]):
    """By caller and callee: the caller's bytes under the callee."""

    def __init__(self, program: Program, objects: Objects, budget: BudgetSpec) -> None:
        super().__init__()
        self.code = Code(program, objects)
        self.routines = Routines(self.code)
        self.trusted = budget.stack_use
        self.vectors = [vector for vector in VECTORS if objects.symbol_at(vector)]
        self.roots = [Code.START, *self.vectors]
        self.pointers = Pointers(self.code, self.routines, _initial_data(program))
        self.pointers.solve(self.roots)
        self._place_lost_functions()

    def _place_lost_functions(self) -> None:
        """Widen the calls through pointers by whatever the analysis could not follow.

        An address may travel by way of a numeric address, and code may be copied to RAM. Such a
        function counts as a target of every such call in C that it does not itself lead to, and a
        call with no known target may go to any function whose address is taken.
        """
        lost: list[int] = []
        while more := [entry for entry in self.pointers.lost_functions() if entry not in lost]:
            lost += more
            self.pointers.solve(more)
        from_c = {
            it: to for it, to in self.pointers.targets.items() if self.code.is_compiled(it[0])
        }
        unresolved = {site: targets for site, targets in from_c.items() if not targets}
        for entry in sorted(self.pointers.address_taken()) if unresolved else lost:
            below = self.below(entry)
            for (caller, _), targets in (from_c if entry in lost else unresolved).items():
                if caller not in below:
                    targets.add(entry)
            self.clear()

    def __missing__(self, entry: int) -> dict[int, int]:
        callees = self[entry] = {}
        if self.name(entry) not in self.trusted:
            calls = sorted(self.routines[entry].calls, key=lambda call: (call.depth, call.place))
            for place, target, depth in calls:
                behind = self.pointers.targets.get((entry, place), ())
                callees |= dict.fromkeys(sorted(behind) if target is None else [target], depth)
        return callees

    def below(self, *entries: int) -> set[int]:
        return {entry for component in components(entries, self) for entry in component}

    def name(self, entry: int) -> str:
        if entry == Code.START or entry in VECTORS:
            return VECTORS.get(entry, "start-up")
        symbol = self.code.objects.symbol_at(entry)
        return symbol.name if symbol else f"0x{entry & 0xFFFF:04X}"

    def source(self, entry: int) -> str:
        symbol = self.code.objects.symbol_at(entry)
        return symbol.source if symbol else ""

    def frames(self, chain: Chain) -> list[Part]:
        return [
            Part(
                self.name(step.routine) + (f" (recursion x{step.repeats})" if step.repeats else ""),
                step.own + RETURN_ADDRESS_BYTES * (step.routine in VECTORS),
                source=self.source(step.routine),
                kind="stack",
            )
            for step in chain.steps()
        ]

    def can_be_interrupted(self, vector: int) -> bool:
        """Whether a handler turns interrupts on, or calls something that ends with `reti`."""
        below = self.below(vector)
        called = (callee for entry in below for callee, own in self[entry].items() if own)
        return any(self.routines[entry].enables_interrupts for entry in below) or any(
            self.routines[entry].ends_interrupt for entry in called
        )


def _recursion_fault(graph: _CallGraph, cycle: list[int]) -> Fault:
    first = next((at for at, entry in enumerate(cycle) if graph.code.is_compiled(entry)), 0)
    cycle = cycle[first:] + cycle[: first + 1]
    name = graph.name(cycle[0])
    key = name if name.isidentifier() else f'"{name}"'
    return Fault(
        f"Stack: '{name}' ({graph.source(cycle[0])}) is recursive and has no declared bound: "
        + " > ".join(map(graph.name, cycle)),
        f"say how many calls of it can be under way at once: `recursion = {{ {key} = 8 }}` "
        "under [budget] in game.toml",
    )


def _unknown_names(objects: Objects, budget: BudgetSpec) -> list[Fault]:
    names = {it.name for it in objects.symbols if it.kind != "data"} | {*VECTORS.values()}
    return [
        Fault(f"game.toml: budget.{key} names '{name}', which is no function", suggest(name, names))
        for key, table in (("recursion", budget.recursion), ("stack_use", budget.stack_use))
        for name in table
        if name not in names
    ]


def stack_bound(
    program: Program, objects: Objects, budget: BudgetSpec
) -> tuple[list[Part] | None, list[Fault]]:
    """The frames of the worst case, or None and the reasons why there is no bound."""
    graph = _CallGraph(program, objects, budget)
    faults = _unknown_names(objects, budget)
    peaks: dict[int, int] = defaultdict(int)
    bounds = {}
    declared = LIBRARY_RECURSION | budget.recursion
    for entry in sorted(graph.below(*graph.roots)):
        name, routine = graph.name(entry), graph.routines[entry]
        peaks[entry] = budget.stack_use.get(name, routine.peak)
        if name in declared:
            bounds[entry] = declared[name]
        if routine.trouble and name not in budget.stack_use:
            faults.append(
                Fault(
                    f"Stack: '{name}' ({graph.source(entry)}) has no bound: {routine.trouble}",
                    f'if that is intended, give its bytes of stack: `stack_use = {{ "{name}" = 64 '
                    "}` under [budget] in game.toml",
                )
            )
    try:
        chains = deepest_chains(graph.roots, graph, peaks, bounds)
    except RecursionFoundError as found:
        return None, [*faults, _recursion_fault(graph, found.cycle)]
    if faults:
        return None, faults

    frames = graph.frames(chains[Code.START])
    for vector in filter(graph.can_be_interrupted, graph.vectors):
        frames += graph.frames(chains[vector]) * bounds.get(vector, 1)
    if graph.vectors:
        frames += graph.frames(max((chains[it] for it in graph.vectors), key=lambda it: it.total))
    return frames, []
