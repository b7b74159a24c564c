"""Facts of the hardware that several parts of the harness share. Cycles are M-cycles."""

from typing import Literal

Model = Literal["dmg", "cgb"]
MODELS: tuple[Model, ...] = ("dmg", "cgb")

BUTTONS = ("right", "left", "up", "down", "a", "b", "select", "start")
"""In the order of their bits in GBDK's `joypad()`."""

FRAME_CYCLES = 17_556
FRAMES_PER_SECOND = 2**20 / FRAME_CYCLES
SCREEN_WIDTH = 160
SCREEN_HEIGHT = 144

VBLANK_VECTOR = 0x40
VECTORS = {VBLANK_VECTOR: "VBlank", 0x48: "LCD", 0x50: "timer", 0x58: "serial", 0x60: "joypad"}
DISPATCH_CYCLES = 5
"""From an interrupt being taken to the first instruction at its vector."""
ENTRY_POINT = 0x100

LCDC = 0xFF40
LCD_ON = 0x80
HALT = 0x76
