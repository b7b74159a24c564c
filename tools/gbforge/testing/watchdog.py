"""A thread that looks in on running emulators, since an illegal opcode never lets PyBoy return."""

import threading
import time
from collections.abc import Callable

POLL_SECONDS = 0.02

_patients: set[Callable[[], None]] = set()
_needed = threading.Event()
_thread: threading.Thread | None = None


def watch(look: Callable[[], None]) -> None:
    """Call `look` from another thread every POLL_SECONDS, until `unwatch`."""
    global _thread
    _patients.add(look)
    _needed.set()
    if _thread is None or not _thread.is_alive():
        _thread = threading.Thread(target=_patrol, name="gbforge watchdog", daemon=True)
        _thread.start()


def unwatch(look: Callable[[], None]) -> None:
    _patients.discard(look)


def _patrol() -> None:
    while _needed.wait():
        time.sleep(POLL_SECONDS)
        _needed.clear()
        for look in _patients.copy():
            _needed.set()
            look()
