"""What a ROM's header says of the hardware that it needs."""

from gbforge.testing.hardware import Model
from gbforge.toolchain.header import COLOR_FLAGS, RAM_SIZE_CODES, supports_color

COLOR_FLAG, TYPE, ROM_SIZE, RAM_SIZE = 0x143, 0x147, 0x148, 0x149
MBC2_TYPES = (0x05, 0x06)
CLOCK_TYPES = (0x0F, 0x10)
_MBC2_RAM_BYTES = 512
_RAM_BYTES = {code: kib * 1024 for kib, code in RAM_SIZE_CODES.items()}


def models_of(rom: bytes) -> tuple[Model, ...]:
    """The consoles that the header claims to support, the oldest first."""
    if len(rom) <= COLOR_FLAG or not supports_color(rom):
        return ("dmg",)
    only = COLOR_FLAGS["only"]
    return ("cgb",) if rom[COLOR_FLAG] & only == only else ("dmg", "cgb")


def save_ram_bytes(rom: bytes) -> int:
    return _MBC2_RAM_BYTES if rom[TYPE] in MBC2_TYPES else _RAM_BYTES.get(rom[RAM_SIZE], 0)
