"""What the benchmarks share. Each of them is a module here with `run(scratch) -> Iterator[Row]`."""

import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    work: str
    ours: str
    baseline: str = ""
    result: str = ""
    target: str = ""
    met: bool | None = None
    """None when the row has no target."""


def best_seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The shortest of several runs: other load on the machine only ever adds time."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)
