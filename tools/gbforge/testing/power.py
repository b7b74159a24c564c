"""What a console's RAM holds at power-on, and what its battery keeps."""

import hashlib
from pathlib import Path

from gbforge.testing.cartridge import save_ram_bytes
from gbforge.testing.emulator import Emulator
from gbforge.testing.errors import BadValueError

# Other emulators append the state of a cartridge's clock to its save.
_MAX_CLOCK_BYTES = 48


def switch_on(emulator: Emulator, ram_seed: int | None, battery: bytes | None) -> None:
    inside, size = emulator.internals, save_ram_bytes(emulator.image)
    if ram_seed is not None and not hasattr(ram_seed, "__index__"):
        raise BadValueError(f"the RAM seed is {ram_seed!r}", fix="give a whole number, or None")
    if isinstance(battery, str | Path):
        raise BadValueError(
            "`battery` takes a saved game's bytes, not its path", fix="give Path(...).read_bytes()"
        )
    if battery is not None and not 0 <= len(battery) - size <= _MAX_CLOCK_BYTES:
        raise BadValueError(
            f"the saved game is {len(battery):,} bytes and the cartridge's RAM is {size:,}",
            fix="use a saved game of this cartridge",
        )
    emulator.load(emulator.power_on_state)
    if ram_seed is not None:
        areas = (inside.work_ram, inside.high_ram, inside.oam, inside.save_ram)
        for index, area in enumerate(areas):
            # A hash, as its bytes will never change: recordings depend on them.
            area[:] = hashlib.shake_128(f"{ram_seed}/{index}".encode()).digest(len(area))
    if battery is not None:
        inside.save_ram[:size] = battery[:size]


def battery_ram(emulator: Emulator) -> bytes | None:
    inside, size = emulator.internals, save_ram_bytes(emulator.image)
    return bytes(inside.save_ram[:size]) if inside.cartridge.battery and size else None
