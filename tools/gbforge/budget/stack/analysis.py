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


def _widen(code: Code, edges: _Edges, pointers: Pointers, lost: set[int]) -> set[int]:
    """Add to the calls through pointers whatever the analysis could not follow.

    An address may travel by way of a numeric address, and code may be copied to RAM. Such a
    function counts as a target of every such call in C that it does not itself lead to, and a
    call whose targets are not all known may go to any function whose address is taken.
    Returns the callers that were considered.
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
    return {caller for caller, _ in (from_c if lost else unresolved)}


def _node(code: Code, routine: Routine, callees: dict[int, int], watched: set[str]) -> Node:
    objects, entry = code.objects, routine.entry
    symbol = objects.symbol_at(entry)
    name = symbol.name if symbol else f"0x{entry & 0xFFFF:04X}"
    taken = (it for it in routine.addresses_taken() if code.is_compiled(it))
    mentioned = {place_of(objects, address) for address in routine.mentions}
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
        addresses_taken=sorted({place_of(objects, it) for it in taken} | mentioned & watched),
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
    widened = _widen(code, edges, pointers, lost)

    watched = {place_of(objects, held) for held in pointers.watched if held >= 0}
    return CallGraph(
        nodes={
            place_of(objects, entry): _node(code, routines[entry], edges[entry], watched)
            for entry in reachable([ENTRY_POINT, *vectors, *lost], edges)
        },
        start=place_of(objects, ENTRY_POINT),
        vectors=[place_of(objects, vector) for vector in vectors],
        lost={place_of(objects, entry) for entry in lost},
        traced={place_of(objects, entry) for entry in pointers.traced},
        callers_traced={place_of(objects, entry) for entry in pointers.callers_needed},
        watched=watched,
        widened={place_of(objects, entry) for entry in widened},
    )


def _as_callers_see_it(node: Node) -> object:
    return node.popped, node.forwards, node.argument_reach


def _walk_again(graph: CallGraph, code: Code, edited: set[str]) -> dict[str, Node] | None:
    """The edited functions and those that they bring in, unless pointers have a part in them."""
    routines, pending = Routines(code), []
    for symbol in code.objects.symbols:
        if (node := graph.nodes.get(symbol.key)) and symbol.key in edited:
            pending.append(symbol.address)
        elif node:
            known = Routine(symbol.address, popped=node.popped, forwards=node.forwards)
            routines[symbol.address] = known
    edges = _Edges(routines, {})
    nodes: dict[str, Node] = {}
    while pending:
        entry = pending.pop()
        if (place := place_of(code.objects, entry)) in nodes:
            continue
        if not code.is_compiled(entry) or any(it.target is None for it in routines[entry].calls):
            return None
        nodes[place] = _node(code, routines[entry], edges[entry], graph.watched)
        pending += (it for it in edges[entry] if place_of(code.objects, it) not in graph.nodes)
    return nodes


def _matters_to_pointers(graph: CallGraph, old: Node | None, new: Node) -> bool:
    if new.addresses_taken != (old.addresses_taken if old else []):
        return True
    if old and _as_callers_see_it(new) != _as_callers_see_it(old):
        return True
    return not graph.callers_traced.isdisjoint(new.callees)


def update(
    graph: CallGraph, program: Program, objects: Objects, edited: set[str]
) -> CallGraph | None:
    """The graph after edits to untraced C functions, or None if pointers might now go elsewhere."""
    walked = _walk_again(graph, Code(program, objects), edited)
    if walked is None or any(
        _matters_to_pointers(graph, graph.nodes.get(place), node) for place, node in walked.items()
    ):
        return None
    nodes = graph.nodes | walked
    before = {place: node.callees for place, node in graph.nodes.items()}
    after = {place: node.callees for place, node in nodes.items()}
    for place in edited & walked.keys():
        dropped = reachable(before[place].keys() - after[place].keys(), before)
        if any(it in graph.traced or graph.nodes[it].addresses_taken for it in dropped):
            return None
        if graph.widened & reachable(after[place].keys() - before[place].keys(), after):
            return None
    kept = reachable([graph.start, *graph.vectors, *graph.lost], after)
    return replace(graph, nodes={place: nodes[place] for place in kept})
