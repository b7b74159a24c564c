"""Facts of the hardware that only the harness needs; `gbforge.hardware` has the rest."""

from typing import Literal

from gbforge.hardware import BANKED_WRAM, SAVE_RAM

Model = Literal["dmg", "cgb"]
MODELS: tuple[Model, ...] = ("dmg", "cgb")

BUTTONS = ("right", "left", "up", "down", "a", "b", "select", "start")
"""In the order of their bits in GBDK's `joypad()`."""

HALT = 0x76
EI = 0xFB

WRAM_BANK_BYTES = len(BANKED_WRAM)
SAVE_BANK_BYTES = len(SAVE_RAM)

# Registers, by their names in Pan Docs.
JOYP = 0xFF00
IF = 0xFF0F
LCDC = 0xFF40
STAT = 0xFF41
SCY = 0xFF42
SCX = 0xFF43
LY = 0xFF44
LYC = 0xFF45
DMA = 0xFF46
BGP = 0xFF47
OBP0 = 0xFF48
OBP1 = 0xFF49
WY = 0xFF4A
WX = 0xFF4B
VBK = 0xFF4F
HDMA5 = 0xFF55
BCPD = 0xFF69
OCPS = 0xFF6A
OCPD = 0xFF6B
IE = 0xFFFF

# Bits of LCDC.
OBJECTS_ON = 0x02
TALL_OBJECTS = 0x04
BACKGROUND_MAP = 0x08
WINDOW_ON = 0x20
WINDOW_MAP = 0x40
LCD_ON = 0x80

# Bits of IE and IF.
VBLANK_INTERRUPT = 0x01
STAT_INTERRUPT = 0x02
JOYPAD_INTERRUPT = 0x10
ALL_INTERRUPTS = 0x1F

_ZERO_FLAG, _CARRY_FLAG = 0x80, 0x10


def condition_holds(code: int, flags: int) -> bool:
    """Whether a conditional opcode goes. Its bits 3 and 4 choose NZ, Z, NC or C."""
    flag = _CARRY_FLAG if code & 0x10 else _ZERO_FLAG
    return bool(flags & flag) == bool(code & 0x08)


def object_height(control: int) -> int:
    """In pixels, while LCDC holds `control`."""
    return 16 if control & TALL_OBJECTS else 8
