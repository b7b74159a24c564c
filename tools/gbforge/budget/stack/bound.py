"""The deepest the stack can get: the program's deepest chain, with interrupts on top."""

from gbforge.budget.objects import Objects
from gbforge.budget.report import Fault, Part
from gbforge.budget.stack.graph import Chain, Edges, RecursionFoundError, deepest_chains, reachable
from gbforge.budget.stack.model import VECTOR_NAMES, CallGraph, Node
from gbforge.errors import suggest
from gbforge.project.budget import BudgetSpec

RETURN_ADDRESS_BYTES = 2
LIBRARY_RECURSION = {"gprintn": 9, "gprintln": 17}
"""GBDK prints these numbers with a call for each digit."""


def _frames(nodes: list[Node], chain: Chain, is_interrupt: bool) -> list[Part]:
    return [
        Part(
            nodes[step.routine].name + (f" (recursion x{step.repeats})" if step.repeats else ""),
            step.own + RETURN_ADDRESS_BYTES * (is_interrupt and step is chain),
            source=nodes[step.routine].source,
            kind="stack",
        )
        for step in chain.steps()
    ]


def _can_be_interrupted(nodes: list[Node], edges: Edges, vector: int) -> bool:
    """Whether a handler turns interrupts on, or calls something that ends with `reti`."""
    below = reachable([vector], edges)
    called = (callee for caller in below for callee, own in edges[caller].items() if own)
    return any(nodes[it].enables_interrupts for it in below) or any(
        nodes[it].ends_interrupt for it in called
    )


def _recursion_fault(cycle: list[Node]) -> Fault:
    first = next((at for at, node in enumerate(cycle) if node.compiled), 0)
    cycle = cycle[first:] + cycle[: first + 1]
    name = cycle[0].name
    key = name if name.isidentifier() else f'"{name}"'
    return Fault(
        f"Stack: '{name}' ({cycle[0].source}) is recursive and has no declared bound: "
        + " > ".join(node.name for node in cycle),
        f"say how many calls of it can be under way at once: `recursion = {{ {key} = 8 }}` "
        "under [budget] in game.toml",
    )


def _trouble_fault(node: Node) -> Fault:
    return Fault(
        f"Stack: '{node.name}' ({node.source}) has no bound: {node.trouble}",
        f'if that is intended, give its bytes of stack: `stack_use = {{ "{node.name}" = 64 }}` '
        "under [budget] in game.toml",
    )


def _unknown_names(objects: Objects, budget: BudgetSpec) -> list[Fault]:
    names = {it.name for it in objects.symbols if it.kind != "data"} | {*VECTOR_NAMES.values()}
    return [
        Fault(f"game.toml: budget.{key} names '{name}', which is no function", suggest(name, names))
        for key, table in (("recursion", budget.recursion), ("stack_use", budget.stack_use))
        for name in table
        if name not in names
    ]


def stack_bound(
    graph: CallGraph, objects: Objects, budget: BudgetSpec
) -> tuple[list[Part] | None, list[Fault]]:
    """The frames of the worst case, or None and the reasons why there is no bound."""
    # Numbering by name makes ties fall the same way wherever the linker has put things.
    numbers = {place: number for number, place in enumerate(sorted(graph.nodes))}
    nodes = [graph.nodes[place] for place in numbers]
    trusted, declared = budget.stack_use, LIBRARY_RECURSION | budget.recursion
    edges, peaks, bounds = {}, {}, {}
    for number, node in enumerate(nodes):
        callees = [] if node.name in trusted else sorted(node.callees.items())
        edges[number] = {numbers[place]: own for place, own in callees}
        peaks[number] = trusted.get(node.name, node.peak)
        if node.name in declared:
            bounds[number] = declared[node.name]
    start, vectors = numbers[graph.start], [numbers[place] for place in graph.vectors]

    used = (nodes[number] for number in sorted(reachable([start, *vectors], edges)))
    faults = _unknown_names(objects, budget)
    faults += [_trouble_fault(node) for node in used if node.trouble and node.name not in trusted]
    try:
        chains = deepest_chains([start, *vectors], edges, peaks, bounds)
    except RecursionFoundError as found:
        return None, [*faults, _recursion_fault([nodes[number] for number in found.cycle])]
    if faults:
        return None, faults

    frames = _frames(nodes, chains[start], False)
    for vector in vectors:
        if _can_be_interrupted(nodes, edges, vector):
            frames += _frames(nodes, chains[vector], True) * bounds.get(vector, 1)
    if vectors:
        frames += _frames(nodes, max((chains[it] for it in vectors), key=lambda it: it.total), True)
    return frames, []
