"""Symbol files. An address is `bank << 16 | CPU address` everywhere, as in the linker."""

import re
from pathlib import Path

from gbforge.errors import ForgeError
from gbforge.files import read_text
from gbforge.hardware import BANK_BYTES, ROM_END

MAX_DEBUG_BYTES = 64 * 2**20

_FORMATS = {
    ".sym": (
        r"(?P<bank>[0-9a-f]{1,3}):(?P<address>[0-9a-f]{4})[ \t]+(?P<name>[^\s;]+)",
        "00:0200 _main",
    ),
    ".noi": (r"DEF[ \t]+(?P<name>\S+)[ \t]+0x(?P<address>[0-9a-f]{1,8})\b", "DEF _main 0x200"),
    ".map": (r"(?P<address>[0-9a-f]{8})[ \t]+(?P<name>[a-z_.]\S*)", "00000200  _main"),
}
SYMBOL_SUFFIXES = tuple(_FORMATS)
# Sizes and starts of areas, bank numbers and SDCC's debug labels name no place in the program.
_NOT_A_PLACE = re.compile(r"[lsb]__?[A-Z]|b_|___bank_|\.__\.|.*\$")


def canonical(address: int) -> int:
    """`address` with the bank that the hardware shows there.

    The linker gives bank 0 to unbanked code that runs past 0x3FFF, where bank 1 is mapped.
    """
    low = address & 0xFFFF
    if low < BANK_BYTES:
        return low
    return 1 << 16 | low if address < ROM_END else address


def unbanked(address: int) -> int:
    """An address in bank 1 as code or data that runs on from bank 0 sees it."""
    return address & 0xFFFF if address >> 16 == 1 and in_rom(address) else address


def rom_offset(address: int) -> int:
    """Where a ROM address lies in the cartridge image."""
    bank = address >> 16
    return bank * BANK_BYTES + address % BANK_BYTES if bank else address


def in_rom(address: int) -> bool:
    return address & 0xFFFF < ROM_END


def format_address(address: int) -> str:
    return f"{address >> 16:02X}:{address & 0xFFFF:04X}"


def names_a_place(name: str) -> bool:
    return not _NOT_A_PLACE.match(name)


def read_symbols(path: Path) -> dict[str, int]:
    """The symbols in a .sym, .noi or .map file, by their assembler names."""
    pattern, example = _FORMATS[path.suffix.lower()]
    # A narrow .map file has several symbols on a line, between bars.
    entry = re.compile(rf"(?:^|\|)[ \t]*{pattern}", re.IGNORECASE | re.MULTILINE)
    text = read_text(path, MAX_DEBUG_BYTES)
    # `lcc -debug` leaves the assembler's listing of one module under this name.
    if path.suffix == ".sym" and text.lstrip().startswith("ASxxxx"):
        return {}
    symbols = {
        found["name"]: int(found.groupdict().get("bank", "0"), 16) << 16 | int(found["address"], 16)
        for found in entry.finditer(text)
    }
    if not symbols:
        raise ForgeError(
            "the file holds no symbols",
            path=path,
            fix=f"link again to get lines such as '{example}', or remove the file",
        )
    return symbols
