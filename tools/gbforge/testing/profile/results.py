"""What a profiled run came to. Cycles are M-cycles."""

import heapq
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from gbforge.debuginfo.info import UnknownNameError
from gbforge.errors import suggest

WORST_FRAMES = 5


class Routine(NamedTuple):
    name: str
    place: str = ""
    """Its file and line, when they are known."""


@dataclass(eq=False, slots=True)
class Node:
    """A routine as reached by one chain of calls. An interrupt starts a chain of its own."""

    path: tuple[Routine, ...] = ()
    in_interrupt: bool = False
    children: dict[int, "Node"] = field(default_factory=dict)


IDLE = Node((Routine("(halted)"),))

Span = tuple[Node, int]
"""Cycles spent in one routine's own code without a break."""


class FrameCost(NamedTuple):
    number: int
    main: int
    interrupts: int
    dropped: bool

    @property
    def busy(self) -> int:
        return self.main + self.interrupts


class Cost(NamedTuple):
    """A routine's cycles, in the main program or else in interrupts."""

    name: str
    place: str
    in_interrupt: bool
    calls: int
    own: int
    inclusive: int
    """With all that it calls, but no interrupt that breaks into it."""


class Profile:
    def __init__(self) -> None:
        self.frames: list[FrameCost] = []
        self.frame_cycles = 0
        """The length of a frame, which doubles with the Color's CPU speed."""
        self.cycles: Counter[Node] = Counter()
        self.calls: Counter[Node] = Counter()
        self._worst: list[tuple[int, int, FrameCost, list[Span]]] = []

    def add_frame(self, number: int, dropped: bool, spans: list[Span], calls: list[Node]) -> None:
        main = interrupts = 0
        totals = self.cycles
        for node, cycles in spans:
            totals[node] += cycles
            if node.in_interrupt:
                interrupts += cycles
            elif node is not IDLE:
                main += cycles
        self.calls.update(calls)
        self.frames.append(frame := FrameCost(number, main, interrupts, dropped))
        heapq.heappush(self._worst, (frame.busy, -len(self.frames), frame, spans))
        if len(self._worst) > WORST_FRAMES:
            heapq.heappop(self._worst)

    @property
    def worst(self) -> list[tuple[FrameCost, list[Span]]]:
        """The busiest frames, each with all that ran in it in order."""
        return [(frame, spans) for *_, frame, spans in sorted(self._worst, reverse=True)]

    @property
    def costs(self) -> list[Cost]:
        """Of the whole run, the most own cycles first."""
        return costs_of(self.cycles.items(), self.calls)

    def cost(self, name: str, in_interrupt: bool = False) -> Cost:
        costs = {each.name: each for each in self.costs if each.in_interrupt == in_interrupt}
        if name not in costs:
            where = "in an interrupt" if in_interrupt else "outside interrupts"
            raise UnknownNameError(f"'{name}' did not run {where}", fix=suggest(name, costs))
        return costs[name]


def costs_of(spans: Iterable[Span], calls: Counter[Node] | None = None) -> list[Cost]:
    own: Counter[tuple[Routine, bool]] = Counter()
    inclusive, called = own.copy(), own.copy()
    for node, cycles in spans:
        if node is not IDLE:
            own[node.path[-1], node.in_interrupt] += cycles
            # A set, so that a routine that calls itself counts once.
            for routine in set(node.path):
                inclusive[routine, node.in_interrupt] += cycles
    for node, count in (calls or {}).items():
        called[node.path[-1], node.in_interrupt] += count
    costs = (Cost(*key[0], key[1], called[key], own[key], inclusive[key]) for key in inclusive)
    return sorted(costs, key=lambda cost: (-cost.own, cost.name))
