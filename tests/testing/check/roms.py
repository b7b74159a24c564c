"""Small ROMs without symbols, assembled here so that every byte and cycle is the test's own."""

import re

from gbforge.debuginfo.sm83 import CODES, OPCODES
from gbforge.testing import GameBoy
from gbforge.testing.check import HardwareFaultError, Watch
from gbforge.toolchain.header import LOGO, global_checksum, header_checksum

WAIT_FOR_VBLANK = "{0}: ldh a, [$FF44]; cp a, 144; jr nz, {0}"
WAIT_FOR_DRAWING = (
    "{0}: ldh a, [$FF41]; and a, 3; cp a, 2; jr nz, {0};"
    "{0}_: ldh a, [$FF41]; and a, 3; cp a, 3; jr nz, {0}_"
)
IDLE = "ld a, 1; ldh [$FFFF], a; ei; nop; idle: halt; nop; jr idle"
_VALUE = re.compile(r"\$[0-9A-F]+|-?\d+|\b(?!(?:[abcdehlz]|af|bc|de|hl|sp|n[zc])\b)[a-z_]\w*")


def _encode(statement, address, labels):
    name, _, operands = statement.partition(" ")
    if name == "db":
        return bytes.fromhex(operands)
    if statement in CODES:
        code = CODES[statement]
        return bytes([0xCB, code & 0xFF] if code > 0xFF else [code]).ljust(
            OPCODES[code].length, b"\0"
        )
    word = _VALUE.search(operands)
    text = word[0].replace("$", "0x")
    value = labels.get(text, address) if text[0].isalpha() else int(text, 0)
    forms = (
        f"{name} {operands[: word.start()]}{kind}{operands[word.end() :]}"
        for kind in ("n8", "n16", "a8", "a16", "e8")
    )
    code = next(CODES[form] for form in forms if form in CODES)
    if name == "jr":
        value -= address + 2
        assert -128 <= value < 128
    size = OPCODES[code].length - 1
    return bytes([code]) + (value % 256**size).to_bytes(size, "little")


def assemble(source, origin):
    """Statements are as RGBDS spells them, between semicolons or lines; `db` takes hex digits."""
    labels = {}
    for _ in range(2):
        code = b""
        for statement in re.split(r"[;\n]", source):
            *names, statement = (part.strip() for part in statement.split(":"))
            labels.update(dict.fromkeys(names, origin + len(code)))
            if statement:
                code += _encode(statement, origin + len(code), labels)
    return code


def make_rom(main, more=None, *, color=False, banks=2, save_ram=False):
    """`main` runs at 0x150 with SP at 0xE000. `more` maps `bank << 16 | address` to source."""
    rom = bytearray(b"\xff" * 0x4000 * banks)
    pieces = {0x40: "reti", 0x100: "nop; jp $0150", 0x150: f"ld sp, $E000; {main}", **(more or {})}
    for place, source in pieces.items():
        code = assemble(source, place & 0xFFFF)
        offset = (place >> 16) * 0x4000 + place % 0x4000
        rom[offset : offset + len(code)] = code
    rom[0x104:0x150] = LOGO + bytes(28)
    rom[0x143] = 0x80 if color else 0
    rom[0x147] = 0x1B if save_ram else 0x19 if banks > 2 else 0
    rom[0x148:0x14A] = banks.bit_length() - 2, 2 * save_ram
    return with_checksums(rom)


def with_checksums(rom):
    rom = bytearray(rom)
    rom[0x14D] = header_checksum(rom)
    rom[0x14E:0x150] = global_checksum(rom).to_bytes(2)
    return bytes(rom)


def write_rom(folder, *arguments, **options):
    path = folder / "game.gb"
    path.write_bytes(make_rom(*arguments, **options))
    return path


def copy_to(address, source):
    """Code that puts `source` in RAM at `address`."""
    stores = (f"ld a, {byte}; ld [hl+], a" for byte in assemble(source, address))
    return f"ld hl, {address}; {'; '.join(stores)}"


def watched(rom, frames=4, *, model="dmg", thorough=True):
    """The Watch that has seen `rom` run, whatever it found."""
    with GameBoy(rom, model, render=True) as gb:
        watch = Watch(gb, thorough=thorough, folder=rom.parent / "evidence")
        try:
            with watch:
                gb.step(frames)
        except HardwareFaultError:
            assert watch.findings
    return watch


def kinds(rom, *arguments, **options):
    return [finding.kind for finding in watched(rom, *arguments, **options).findings]
