"""A thread that looks in on running emulators, since an illegal opcode never lets PyBoy return."""

import os
import threading
import time
import weakref
from typing import Protocol

POLL_SECONDS = 0.02


class Watched(Protocol):
    def look_for_illegal_opcode(self) -> None: ...


_watched: weakref.WeakValueDictionary[int, Watched] = weakref.WeakValueDictionary()
_needed = threading.Event()
_thread: threading.Thread | None = None


def watch(emulator: Watched) -> None:
    """Look in from another thread every POLL_SECONDS, until `unwatch` or the emulator's end."""
    global _thread
    _watched[id(emulator)] = emulator
    _needed.set()
    if _thread is None or not _thread.is_alive():
        _thread = threading.Thread(target=_patrol, name="gbforge watchdog", daemon=True)
        _thread.start()


def unwatch(emulator: Watched) -> None:
    _watched.pop(id(emulator), None)


def _start_afresh() -> None:
    """A forked child has no watchdog thread, and that thread may have held the event's lock."""
    global _needed
    _needed = threading.Event()


os.register_at_fork(after_in_child=_start_afresh)


def _patrol() -> None:
    while _needed.wait():
        time.sleep(POLL_SECONDS)
        _needed.clear()
        _look_at_each()


def _look_at_each() -> None:
    for reference in _watched.valuerefs():
        if emulator := reference():
            _needed.set()
            emulator.look_for_illegal_opcode()
