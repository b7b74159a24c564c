"""Builds the call graph from the machine code, or brings a few of its functions up to date."""

from collections.abc import Mapping

from msgspec.structs import replace

from gbforge.budget.objects import Objects
from gbforge.budget.stack.code import Code
from gbforge.budget.stack.graph import reachable
from gbforge.budget.stack.model import VECTOR_NAMES, CallGraph, Node, place_of
from gbforge.budget.stack.pointers import Pointers
from gbforge.budget.stack.routines import Routines
from gbforge.budget.stack.walk import Routine
from gbforge.hardware import ENTRY_POINT
from gbforge.toolchain.program import Program

Targets = Mapping[tuple[int, int], set[int]]
"""Where each call through a pointer may go, by its routine's entry and its own place."""


def _initial_data(program: Program) -> tuple[range, int]:
    areas = {area.name: area for area in program.areas}
    if "_INITIALIZER" not in areas or "_INITIALIZED" not in areas:
        return range(0), 0
    rom = areas["_INITIALIZER"]
    return range(rom.start, rom.start + rom.size), areas["_INITIALIZED"].start - rom.start


class _Edges(dict[int, dict[int, int]]):
    """By caller and callee: the caller's bytes under the callee."""

    def __init__(self, routines: Routines, targets: Targets) -> None:
        super().__init__()
        self._routines, self._targets = routines, targets

    def __missing__(self, entry: int) -> dict[int, int]:
        callees = self[entry] = {}
        for call in sorted(self._routines[entry].calls, key=lambda call: call.depth):
            if call.target is None:
                callees |= dict.fromkeys(self._targets.get((entry, call.place), ()), call.depth)
            else:
                callees[call.target] = call.depth
        return callees


def _widen(code: Code, edges: _Edges, pointers: Pointers, lost: set[int]) -> None:
    """Add to the calls through pointers whatever the analysis could not follow.

    An address may travel by way of a numeric address, and code may be copied to RAM. Such a
    function counts as a target of every such call in C that it does not itself lead to, and a
    call whose targets are not all known may go to any function whose address is taken.
    """
    from_c = {site: found for site, found in pointers.targets.items() if code.is_compiled(site[0])}
    unresolved = {
        site: found for site, found in from_c.items() if not found or site in pointers.incomplete
    }
    candidates = pointers.address_taken() if unresolved else lost
    for entry in sorted(candidates, key=lambda it: place_of(code.objects, it)):
        below = reachable([entry], edges)
        for (caller, _), found in (from_c if entry in lost else unresolved).items():
            if caller not in below:
                found.add(entry)
                edges.pop(caller, None)


def _node(code: Code, routine: Routine, callees: dict[int, int], watched: set[str]) -> Node:
    objects, entry = code.objects, routine.entry
    symbol = objects.symbol_at(entry)
    name = symbol.name if symbol else f"0x{entry & 0xFFFF:04X}"
    mentioned = {place_of(objects, address): address for address in routine.mentions}
    own = range(entry, symbol.end) if symbol and code.is_compiled(entry) else ()
    others = (objects.symbol_at(place) for place in routine.branches if place not in own)
    return Node(
        name="start-up" if entry == ENTRY_POINT else VECTOR_NAMES.get(entry, name),
        source=symbol.source if symbol else "",
        compiled=code.is_compiled(entry),
        peak=routine.peak,
        callees={place_of(objects, callee): own for callee, own in callees.items()},
        enables_interrupts=routine.enables_interrupts,
        ends_interrupt=routine.ends_interrupt,
        trouble=routine.trouble,
        popped=routine.popped,
        forwards=routine.forwards,
        argument_reach=routine.argument_reach,
        addresses_taken=sorted(
            place for place, at in mentioned.items() if place in watched or code.is_compiled(at)
        ),
        runs_through=sorted({it.key for it in others if it and it.kind == "function"}),
    )


def analyse(program: Program, objects: Objects) -> CallGraph:
    code = Code(program, objects)
    routines = Routines(code)
    vectors = [vector for vector in VECTOR_NAMES if objects.symbol_at(vector)]
    pointers = Pointers(code, routines, _initial_data(program))
    pointers.solve([ENTRY_POINT, *vectors])
    lost: set[int] = set()
    while more := set(pointers.lost_functions()) - lost:
        lost |= more
        pointers.solve(sorted(more))
    edges = _Edges(routines, pointers.targets)
    _widen(code, edges, pointers, lost)

    watched = {place_of(objects, held) for held in pointers.watched if held >= 0}
    return CallGraph(
        nodes={
            place_of(objects, entry): _node(code, routines[entry], edges[entry], watched)
            for entry in reachable([ENTRY_POINT, *vectors, *pointers.known], edges)
        },
        start=place_of(objects, ENTRY_POINT),
        vectors=[place_of(objects, vector) for vector in vectors],
        traced={place_of(objects, entry) for entry in pointers.traced},
        watched=watched,
    )


def _as_others_see_it(node: Node) -> object:
    return node.popped, node.forwards, node.argument_reach, node.addresses_taken, {*node.callees}


def update(
    graph: CallGraph, program: Program, objects: Objects, edited: set[str]
) -> CallGraph | None:
    """The graph after edits to untraced C functions, or None if they matter to other routines."""
    code = Code(program, objects)
    routines = Routines(code)
    entries = {}
    for symbol in objects.symbols:
        if symbol.key in edited:
            entries[symbol.key] = symbol.address
        elif node := graph.nodes.get(symbol.key):
            known = Routine(symbol.address, popped=node.popped, forwards=node.forwards)
            routines[symbol.address] = known
    edges = _Edges(routines, {})
    nodes = dict(graph.nodes)
    for place, entry in entries.items():
        routine = routines[entry]
        nodes[place] = _node(code, routine, edges[entry], graph.watched)
        is_plain = nodes[place].compiled and all(it.target is not None for it in routine.calls)
        if not is_plain or _as_others_see_it(nodes[place]) != _as_others_see_it(graph.nodes[place]):
            return None
    return replace(graph, nodes=nodes)
