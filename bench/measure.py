"""What the benchmarks share. Each of them is a module here with `run(scratch) -> Iterator[Row]`."""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]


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


def peak_megabytes(command: Command) -> float:
    # A child's peak starts at its parent's size, so a small process of its own starts it.
    probe = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], capture_output=True); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = int(subprocess.check_output([sys.executable, "-c", probe, *command]))
    return peak / (2**20 if sys.platform == "darwin" else 2**10)
