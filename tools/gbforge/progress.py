"""Progress of long work, on standard error: one live line on a terminal, plain when piped."""

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

CLEAR_LINE = "\r\033[K"


def announce(message: str) -> None:
    """Say what is about to take a while."""
    print(message, file=sys.stderr, flush=True)


@contextmanager
def counting(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Yields a function to call with how many of `total` steps are done."""
    live = sys.stderr.isatty()

    def show(done: int) -> None:
        if live:
            line = f"{label} {done:,}/{total:,}"[: shutil.get_terminal_size().columns - 1]
            print(CLEAR_LINE + line, end="", file=sys.stderr, flush=True)

    show(0)
    try:
        yield show
    finally:
        if live:
            print(CLEAR_LINE, end="", file=sys.stderr, flush=True)
