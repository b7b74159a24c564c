import pytest

from gbforge.project.manifest import Cartridge, Manifest
from gbforge.toolchain.header import finish_cartridge


@pytest.mark.parametrize(
    ("used", "cartridge", "size", "colour_type_rom_ram"),
    [
        (0x300, Cartridge(), 0x8000, (0x00, 0x00, 0, 0)),
        (0x8000, Cartridge(save_ram=8, color="both"), 0x8000, (0x80, 0x1B, 0, 2)),
        (0x8001, Cartridge(color="only"), 0x10000, (0xC0, 0x19, 1, 0)),
        (0x14000, Cartridge(mapper="mbc1", save_ram=32), 0x20000, (0x00, 0x03, 2, 3)),
        (0x100000, Cartridge(save_ram=64), 0x100000, (0x00, 0x1B, 5, 5)),
    ],
)
def test_the_header_describes_the_cartridge(used, cartridge, size, colour_type_rom_ram):
    rom = finish_cartridge(b"\x5a" * used, Manifest(name="a rather long name", cartridge=cartridge))
    assert len(rom) == size
    assert rom[0x134:0x143] == b"A RATHER LONG N"
    assert (rom[0x143], *rom[0x147:0x14A]) == colour_type_rom_ram
    assert (0x19 + sum(rom[0x134:0x14E])) % 256 == 0, "the boot ROM's own test"
    assert int.from_bytes(rom[0x14E:0x150], "big") == sum(rom[:0x14E] + rom[0x150:]) % 0x10000
