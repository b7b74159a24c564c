"""Plays ROMs in PyBoy, for pytest and for the command line.

Names are imported on first use, because every pytest run imports the plugin in this package.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gbforge.testing.errors import CrashError, FrameLimitError, HangError
    from gbforge.testing.gameboy import GameBoy
    from gbforge.testing.recording import Recording
    from gbforge.testing.values import plain

__all__ = ["CrashError", "FrameLimitError", "GameBoy", "HangError", "Recording", "plain"]

_HOMES = {
    "CrashError": "errors",
    "FrameLimitError": "errors",
    "GameBoy": "gameboy",
    "HangError": "errors",
    "Recording": "recording",
    "plain": "values",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
