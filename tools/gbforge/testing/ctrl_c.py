"""Holds Ctrl-C back while PyBoy runs, which would swallow it inside a hook and run on."""

import signal
import threading
from types import FrameType

running = False
"""Set by the main thread's emulator for as long as PyBoy has control."""
pressed = False


def _on_signal(number: int, frame: FrameType | None) -> None:
    global pressed
    # A second press gets through, in case a callback is what hangs.
    if running and not pressed:
        pressed = True
    else:
        signal.default_int_handler(number, frame)


def install() -> bool:
    """Whether this is the main thread. A program's own handler is left alone."""
    if threading.current_thread() is not threading.main_thread():
        return False
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _on_signal)
    return True
