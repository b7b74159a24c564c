"""The places in an object file that the linker fills in with an address.

A T record holds bytes after their own four-byte address. The R record below it names their
section and then, for each place, gives a mode, an offset into the T record and the number of a
section or symbol.
"""

import re
from collections.abc import Iterator

from msgspec import Struct

from gbforge.toolchain.objects import ObjectFile

_SYMBOL = re.compile(r"\nS (\S+)")
_RELOCATED = re.compile(r"\nR 00 00 (.. .. .+)")
_BYTE, _BY_SYMBOL, _PC_RELATIVE, _WIDE_BYTE, _ESCAPE = 0x01, 0x02, 0x04, 0x08, 0xF0
_ADDRESS_BYTES = 4


class Relocation(Struct, frozen=True, gc=False):
    section: int
    offset: int
    target: int | str
    """One of the file's own sections, or another file's symbol."""
    addend: int
    is_byte: bool
    """Only one half of the address is put there."""


def relocations(file: ObjectFile) -> Iterator[Relocation]:
    text = file.text
    # Other files' symbols are all listed before the first section.
    symbols = _SYMBOL.findall(text, 0, text.find("\nA "))
    for match in _RELOCATED.finditer(text):
        data = bytes.fromhex(text[text.rindex("\nT", 0, match.start()) + 2 : match.start()])
        record = bytes.fromhex(match[1])
        section = record[0] | record[1] << 8
        start = int.from_bytes(data[:_ADDRESS_BYTES], "little") - _ADDRESS_BYTES
        at = 2
        while at < len(record):
            at += record[at] >= _ESCAPE
            mode, offset, number = record[at], record[at + 1], record[at + 2] | record[at + 3] << 8
            at += 4
            if not mode & _PC_RELATIVE:
                target = symbols[number] if mode & _BY_SYMBOL else number
                addend = data[offset] | data[offset + 1] << 8
                yield Relocation(section, start + offset, target, addend, mode & _BYTE != 0)
            if mode & _BYTE and mode & _WIDE_BYTE:
                # The file holds all four bytes of the value, of which the ROM gets one.
                start -= 3
