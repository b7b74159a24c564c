"""What a profiled run came to. Cycles are M-cycles."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from gbforge.debuginfo.info import UnknownNameError
from gbforge.errors import suggest

PEAKS_OF_A_KIND = 3
_MAX_OVERRUN_FRAMES = 60


class Routine(NamedTuple):
    name: str
    place: str = ""
    """Its file and line, when they are known."""


@dataclass(eq=False, slots=True)
class Node:
    """A routine as reached by one chain of calls. An interrupt starts a chain of its own."""

    path: tuple[Routine, ...] = ()
    in_interrupt: bool = False
    children: dict[int, Node] = field(default_factory=dict)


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


@dataclass
class Peak:
    """A frame or, where frames were dropped, all that one update took."""

    first: int
    last: int
    busy: int
    dropped: int
    spans: list[Span] = field(repr=False)
    """All that ran, in order."""

    @property
    def costs(self) -> list[Cost]:
        return costs_of(self.spans)


class Profile:
    def __init__(self) -> None:
        self.frames: list[FrameCost] = []
        self.frame_cycles = 0
        """The length of a frame, which doubles with the Color's CPU speed."""
        self.cycles: Counter[Node] = Counter()
        self.calls: Counter[Node] = Counter()
        self._overruns: dict[str, Peak] = {}
        self._busiest: list[Peak] = []
        self._late: Peak | None = None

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
        self.frames.append(FrameCost(number, main, interrupts, dropped))
        peak = Peak(number, number, main + interrupts, int(dropped), spans)
        if late := self._late:
            late.spans += spans
            peak = Peak(
                late.first, number, late.busy + peak.busy, late.dropped + dropped, late.spans
            )
        self._late = peak if dropped and peak.dropped < _MAX_OVERRUN_FRAMES else None
        if self._late is None and peak.dropped:
            # One of each cause, or loading screens would crowd out a stutter in play.
            cause = peak.costs[0].name
            self._overruns[cause] = _highest([self._overruns.get(cause, peak), peak])[0]
        elif not peak.dropped and main + interrupts < sum(cycles for _, cycles in spans):
            # A frame that neither waited nor was dropped had the LCD off.
            self._busiest = _highest([*self._busiest, peak])

    @property
    def worst(self) -> list[Peak]:
        """The longest updates that dropped frames, then the busiest frames that kept up."""
        return _highest([*self._overruns.values(), *filter(None, [self._late])]) + self._busiest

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


def _highest(peaks: list[Peak]) -> list[Peak]:
    return sorted(peaks, key=lambda peak: -peak.busy)[:PEAKS_OF_A_KIND]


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
