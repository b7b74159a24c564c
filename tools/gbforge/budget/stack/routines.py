"""Walks each routine once its callees are known, and guesses at those that cannot be."""

from collections.abc import Generator, Iterator

from gbforge.budget.stack.code import Code
from gbforge.budget.stack.walk import Routine, Walk

MOST_ARGUMENT_BYTES = 64


def _guesses(code: Code, first: Walk) -> Iterator[dict[int, int]]:
    """How many argument bytes each unknown callee might remove, likeliest first."""
    likely = {place: code.arguments_pushed(place, first.routine.depths) for place in first.unsure}
    yield likely
    for count in range(min(*first.unsure.values(), MOST_ARGUMENT_BYTES), 0, -1):
        yield dict.fromkeys(first.unsure, count)
    for place, depth in first.unsure.items():
        for count in range(min(depth, MOST_ARGUMENT_BYTES), -1, -1):
            yield likely | {place: count}


def _doubts(routine: Routine) -> tuple[bool, int]:
    return not routine.balanced, routine.doubtful_returns


def _walk_routine(code: Code, entry: int) -> Generator[int, Routine | None, Routine]:
    """A callee behind a pointer, or in a recursion, removes what makes the caller balance."""
    first = Walk(code, entry, {})
    yield from first.run()
    best = first.routine
    if first.unsure:
        for guesses in _guesses(code, first):
            if not any(_doubts(best)):
                break
            walk = Walk(code, entry, guesses)
            yield from walk.run()
            if walk.routine.balanced:
                best = min(best, walk.routine, key=_doubts)
        if code.is_compiled(entry) and not best.balanced:
            best.trouble = "its pushes and pops do not match"
    return best


class Routines(dict[int, Routine]):
    """Routines by entry. Looking one up walks it and everything that it calls directly."""

    def __init__(self, code: Code) -> None:
        super().__init__()
        self._code = code

    def __missing__(self, entry: int) -> Routine:
        # Generators stand in for recursion, since a game's calls may nest deeper than Python's.
        walks = {entry: _walk_routine(self._code, entry)}
        answer = None
        while walks:
            current = next(reversed(walks))
            try:
                callee = walks[current].send(answer)
            except StopIteration as finished:
                answer = self[current] = finished.value
                del walks[current]
                continue
            answer = self.get(callee)
            if answer is None and callee not in walks:
                walks[callee] = _walk_routine(self._code, callee)
        return self[entry]
