"""Faults in the cartridge header, found without playing."""

from collections.abc import Iterator

from gbforge.hardware import BANK_BYTES
from gbforge.testing.cartridge import MBC2_TYPES, RAM_SIZE, ROM_SIZE, TYPE
from gbforge.testing.check.findings import Finding
from gbforge.toolchain.header import (
    LOGO,
    LOGO_ADDRESS,
    RAM_SIZE_CODES,
    global_checksum,
    header_checksum,
)

HEADER_END = 0x150
MAX_ROM_SIZE_CODE = 8

_MAPPERS = (
    ("a cartridge without a mapper", (0x00, 0x08, 0x09), 2),
    ("MBC1", (0x01, 0x02, 0x03), 128),
    ("MBC2", MBC2_TYPES, 16),
    ("MBC3", (0x0F, 0x10, 0x11, 0x12, 0x13), 256),
    ("MBC5", (0x19, 0x1A, 0x1B, 0x1C, 0x1D, 0x1E), 512),
    ("this mapper", (0x0B, 0x0C, 0x0D, 0x20, 0x22, 0xFC, 0xFD, 0xFE, 0xFF), 512),
)
"""Each one's name, its cartridge types, and the ROM banks that it can address."""
_REPAIR = "build with `gbforge build`, or repair the header with the tool that made the ROM"


def header_faults(rom: bytes) -> list[Finding]:
    """Everything wrong with the header of `rom`, which is at least HEADER_END bytes long."""
    return [
        Finding(kind="header", message=message, fix=_REPAIR)
        for message in (*_identity_faults(rom), *_size_faults(rom))
    ]


def _identity_faults(rom: bytes) -> Iterator[str]:
    for address, wanted in enumerate(LOGO, LOGO_ADDRESS):
        if rom[address] != wanted:
            yield (
                f"the logo has 0x{rom[address]:02X} at 0x{address:04X} in place of "
                f"0x{wanted:02X}, so a console will not start the game"
            )
            break
    if rom[0x14D] != (wanted := header_checksum(rom)):
        yield (
            f"the header checksum at 0x014D is 0x{rom[0x14D]:02X} and should be 0x{wanted:02X}, "
            "so a console will not start the game"
        )
    if (found := int.from_bytes(rom[0x14E:HEADER_END])) != (wanted := global_checksum(rom)):
        yield (
            f"the global checksum at 0x014E is 0x{found:04X} and should be 0x{wanted:04X}; "
            "a console ignores it, but the ROM has changed since its header was written"
        )


def _size_faults(rom: bytes) -> Iterator[str]:
    code = rom[ROM_SIZE]
    if code > MAX_ROM_SIZE_CODE:
        yield f"the ROM size at 0x0148 is 0x{code:02X} and the limit is 0x{MAX_ROM_SIZE_CODE:02X}"
    elif len(rom) != (declared := 2 * BANK_BYTES << code):
        yield f"the ROM size at 0x0148 declares {declared:,} bytes and the file has {len(rom):,}"
    if rom[RAM_SIZE] not in RAM_SIZE_CODES.values():
        yield f"the RAM size at 0x0149 is 0x{rom[RAM_SIZE]:02X}, which no cartridge has"
    for name, types, banks in _MAPPERS:
        if rom[TYPE] in types:
            if len(rom) > banks * BANK_BYTES:
                yield (
                    f"the ROM has {len(rom):,} bytes, and {name} (type 0x{rom[TYPE]:02X} at "
                    f"0x0147) reaches {banks * BANK_BYTES:,}"
                )
            return
    yield f"the cartridge type at 0x0147 is 0x{rom[TYPE]:02X}, which no cartridge has"
