"""Finds a ROM bank for each module that says `#pragma bank 255`."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from gbforge.codegen.placement import AUTO_BANK
from gbforge.errors import ForgeError
from gbforge.hardware import BANK_BYTES
from gbforge.toolchain.units import Compiled

AUTO_AREA = f"_CODE_{AUTO_BANK}"
BANKED_AREA = re.compile(r"_(CODE|DATA)_(\d+)")
# The number is found first, because trying a pattern on every line of an asset's data is slow.
_AUTO_NUMBERS = [
    re.compile(rf"({before})(?:{AUTO_BANK}|0x0*[fF][fF])\b") for before in ("_CODE_", r"=[ \t]*")
]
_BANK_FOLLOWS = re.compile(r"\s*(?:\.area\s+_CODE_|(?:b_|___bank_)\w+\s*=+\s*)")


def pack(sizes: Mapping[str, int], used: Mapping[int, int]) -> dict[str, int]:
    """First fit, largest first. Anything larger than a bank gets an empty one to overflow."""
    filled = dict(used)
    banks = {}
    for name, size in sorted(sizes.items(), key=lambda item: (-item[1], item[0])):
        room = max(0, BANK_BYTES - size)
        bank = next((n for n in range(1, AUTO_BANK) if filled.get(n, 0) <= room), None)
        if bank is None:
            raise ForgeError(
                f"ROM: all {AUTO_BANK - 1} switchable banks are full, "
                f"with no room for {name} ({size:,} bytes)",
                fix="remove or compress some assets",
            )
        filled[bank] = filled.get(bank, 0) + size
        banks[name] = bank
    return banks


def _moved(assembly: str, bank: int) -> str:
    def numbered(found: re.Match[str]) -> str:
        line_start = found.string.rfind("\n", 0, found.start()) + 1
        is_bank = _BANK_FOLLOWS.fullmatch(found.string, line_start, found.end(1))
        return f"{found[1]}{bank}" if is_bank else found[0]

    for pattern in _AUTO_NUMBERS:
        assembly = pattern.sub(numbered, assembly)
    return assembly


def assign_banks(modules: Sequence[Compiled]) -> list[Compiled]:
    """The modules that were waiting for a bank, with one written into their assembly.

    The assembly is edited rather than the object because a call to a BANKED function of the same
    file has its bank number assembled in.
    """
    used: dict[int, int] = {}
    waiting: dict[str, Compiled] = {}
    for module in modules:
        for section in module.object.sections:
            banked = BANKED_AREA.fullmatch(section.area)
            if section.area == AUTO_AREA:
                waiting[module.name] = module
            elif banked and banked[1] == "CODE":
                used[int(banked[2])] = used.get(int(banked[2]), 0) + section.size
    sizes = {name: module.object.size_in(AUTO_AREA) for name, module in waiting.items()}
    return [
        replace(waiting[name], assembly=_moved(waiting[name].assembly, bank))
        for name, bank in pack(sizes, used).items()
    ]
