"""The deepest path through a call graph whose recursions have declared bounds."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct

Edges = Mapping[int, Mapping[int, int]]
"""By caller and callee: the caller's bytes under the callee."""


class Chain(Struct, frozen=True):
    """A path as a linked list, so that callers share their callees' paths."""

    total: int
    routine: int
    own: int
    rest: Chain | None = None
    repeats: int = 0
    """When set, this step stands for that many further rounds of the routine's recursion."""

    def steps(self) -> Iterator[Chain]:
        step: Chain | None = self
        while step:
            yield step
            step = step.rest


class RecursionFoundError(Exception):
    def __init__(self, cycle: list[int]) -> None:
        super().__init__(cycle)
        self.cycle = cycle
        """Each routine calls the next, and the last one the first."""


def components(roots: Iterable[int], edges: Edges) -> Iterator[list[int]]:
    """Tarjan's strongly connected components, callees first."""
    order: dict[int, int] = {}
    lowest: dict[int, int] = {}
    open_nodes: list[int] = []
    path: list[tuple[int | None, Iterator[int]]] = [(None, iter(roots))]
    while path:
        node, callees = path[-1]
        callee = next(callees, None)
        if callee is None:
            path.pop()
            if node is None:
                return
            if lowest[node] == order[node]:
                component = [open_nodes.pop()]
                while component[-1] != node:
                    component.append(open_nodes.pop())
                for member in component:
                    del lowest[member]
                yield component
            callee, node = node, path[-1][0]
        elif callee not in order:
            order[callee] = lowest[callee] = len(order)
            open_nodes.append(callee)
            path.append((callee, iter(edges[callee])))
            continue
        if node is not None and callee in lowest:
            lowest[node] = min(lowest[node], lowest[callee])


def reachable[Key](roots: Iterable[Key], edges: Mapping[Key, Mapping[Key, int]]) -> set[Key]:
    found = set(roots)
    pending = list(found)
    while pending:
        new = edges[pending.pop()].keys() - found
        found |= new
        pending += new
    return found


def _cycle(caller: int, callee: int, edges: Edges) -> list[int]:
    paths = {callee: [callee]}
    queue = [callee]
    for node in queue:
        for following in edges[node].keys() - paths.keys():
            paths[following] = [*paths[node], following]
            queue.append(following)
    return [caller, *paths[caller][:-1]]


def _longest(ends: dict[int, Chain], edges: Edges) -> dict[int, Chain]:
    """From each node, the longest path that stops with one of `ends`."""
    best = dict(ends)
    for component in components(edges, edges):
        members = set(component)
        for node in sorted(members):
            for callee, own in edges[node].items():
                if own > 0 and callee in members:
                    raise RecursionFoundError(_cycle(node, callee, edges))
        # Routines that only tail-call each other form a cycle that takes no stack.
        changed = True
        while changed:
            changed = False
            for node in component:
                for callee, own in edges[node].items():
                    rest = best.get(callee)
                    if rest and (node not in best or own + rest.total > best[node].total):
                        best[node] = Chain(own + rest.total, node, own, rest)
                        changed = len(component) > 1
    return best


def deepest_chains(
    roots: Iterable[int], edges: Edges, peaks: Mapping[int, int], bounds: Mapping[int, int]
) -> dict[int, Chain]:
    """`bounds` says how many calls of a routine can be under way at once."""
    best: dict[int, Chain] = {}
    for component in components(roots, edges):
        members = set(component)
        ends = {}
        for node in component:
            ends[node] = Chain(peaks[node], node, peaks[node])
            for callee, own in edges[node].items():
                if callee not in members and own + best[callee].total > ends[node].total:
                    ends[node] = Chain(own + best[callee].total, node, own, best[callee])
        if len(component) == 1 and component[0] not in edges[component[0]]:
            best |= ends
            continue
        # Cut at the calls of bounded routines, a path is rounds from one of them to the next, and
        # then a way out.
        declared = sorted(members & bounds.keys())
        free = members.difference(declared)
        cut = {node: {to: own for to, own in edges[node].items() if to in free} for node in members}
        ways_out = _longest(ends, cut)
        best |= ways_out
        if not declared:
            continue
        last_steps = {
            node: Chain(max(calls), node, max(calls))
            for node in members
            if (calls := [edges[node][to] for to in declared if to in edges[node]])
        }
        rounds = _longest(last_steps, cut)
        last = max(declared, key=lambda node: ways_out[node].total - rounds[node].total)
        chain = ways_out[last]
        for node in declared:
            if repeats := bounds[node] - (node == last):
                own = repeats * rounds[node].total
                chain = Chain(own + chain.total, node, own, chain, repeats)
        entered = {
            node: Chain(step.own + chain.total, node, step.own, chain)
            for node, step in last_steps.items()
        }
        for node, through in _longest(entered, cut).items():
            best[node] = max(best[node], through, key=lambda it: it.total)
        best |= dict.fromkeys(declared, chain)
    return best
