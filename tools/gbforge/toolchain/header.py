"""The cartridge header, 0x104 to 0x14F."""

from pathlib import Path

from gbforge.errors import ForgeError
from gbforge.files import read_bytes
from gbforge.hardware import BANK_BYTES, LARGEST_ROM_BYTES, ROM_END
from gbforge.project.manifest import Manifest

LOGO_ADDRESS = 0x104
# The boot ROM refuses a cartridge without these bytes.
LOGO = bytes.fromhex(
    "CEED6666CC0D000B03730083000C000D0008111F8889000E"
    "DCCC6EE6DDDDD999BBBB67636E0EECCCDDDC999FBBB9333E"
)
CARTRIDGE_TYPES = {
    ("none", False): 0x00,
    ("mbc1", False): 0x01,
    ("mbc1", True): 0x03,
    ("mbc5", False): 0x19,
    ("mbc5", True): 0x1B,
}
"""By mapper and whether there is battery RAM."""
RAM_SIZE_CODES = {0: 0, 8: 2, 32: 3, 64: 5, 128: 4}
"""By KiB."""
COLOR_FLAGS = {"none": 0x00, "both": 0x80, "only": 0xC0}
TITLE_LENGTH = 15
SOLD_OUTSIDE_JAPAN = 0x01
USES_NEW_LICENSEE_CODE = 0x33


def header_checksum(rom: bytes | bytearray) -> int:
    """The value for 0x14D."""
    return -sum(byte + 1 for byte in rom[0x134:0x14D]) & 0xFF


def global_checksum(rom: bytes | bytearray) -> int:
    """The value for 0x14E, stored high byte first."""
    return (sum(rom) - sum(rom[0x14E:0x150])) & 0xFFFF


def supports_color(rom: bytes) -> bool:
    return bool(rom[0x143] & COLOR_FLAGS["both"])


def read_title(rom: bytes) -> str:
    letters = rom[0x134 : 0x134 + TITLE_LENGTH].partition(b"\0")[0]
    return letters.decode("ascii", "ignore").strip()


def read_rom(path: Path) -> bytes:
    """A ROM that a Game Boy would boot."""
    rom = read_bytes(path, LARGEST_ROM_BYTES)
    if len(rom) < ROM_END or rom[0x14D] != header_checksum(rom):
        raise ForgeError(
            "this is not a Game Boy ROM: it is under 32 KiB, or its header checksum is wrong",
            path=path,
            fix="give a .gb file or a game's folder; `gbforge check` says more about a header",
        )
    return rom


def finish_cartridge(image: bytes, manifest: Manifest) -> bytes:
    """Pad the linker's bytes to a real ROM size and fill in the header."""
    cartridge = manifest.cartridge
    banks = max(2, 1 << ((len(image) - 1) // BANK_BYTES).bit_length())
    mapper = cartridge.mapper
    if mapper == "auto":
        mapper = "mbc5" if banks > 2 or cartridge.save_ram else "none"
    if mapper == "none" and banks > 2:
        raise ForgeError("a ROM past 32 KiB needs a mapper", fix='set mapper = "mbc5"')
    title = manifest.name.upper() if cartridge.title is None else cartridge.title

    rom = bytearray(image.ljust(banks * BANK_BYTES, b"\xff"))
    rom[LOGO_ADDRESS:0x134] = LOGO
    rom[0x134:0x143] = title.encode("ascii", "ignore")[:TITLE_LENGTH].ljust(TITLE_LENGTH, b"\0")
    rom[0x143] = COLOR_FLAGS[cartridge.color]
    rom[0x144:0x146] = b"00"
    rom[0x146] = 0x03 if cartridge.sgb else 0x00
    rom[0x147] = CARTRIDGE_TYPES[mapper, cartridge.save_ram > 0]
    rom[0x148] = banks.bit_length() - 2
    rom[0x149] = RAM_SIZE_CODES[cartridge.save_ram]
    rom[0x14A] = SOLD_OUTSIDE_JAPAN
    rom[0x14B] = USES_NEW_LICENSEE_CODE
    rom[0x14C] = cartridge.version
    rom[0x14D] = header_checksum(rom)
    rom[0x14E:0x150] = global_checksum(rom).to_bytes(2, "big")
    return bytes(rom)
