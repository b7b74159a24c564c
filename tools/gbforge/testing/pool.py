"""Reuses emulators, since loading a state costs a fraction of constructing and booting one."""

from gbforge.testing import watchdog
from gbforge.testing.emulator import Emulator
from gbforge.testing.hardware import Model

_MAX_IDLE = 6
_idle: list[Emulator] = []


def borrow(image: bytes, model: Model) -> Emulator:
    """An emulator in any state."""
    for emulator in reversed(_idle):
        if emulator.model == model and emulator.image == image:
            _idle.remove(emulator)
            break
    else:
        emulator = Emulator(image, model)
    watchdog.watch(emulator)
    return emulator


def give_back(emulator: Emulator) -> None:
    watchdog.unwatch(emulator)
    _idle.append(emulator)
    del _idle[:-_MAX_IDLE]
