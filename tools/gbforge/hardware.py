"""Facts of the Game Boy that several stages share. Cycles are M-cycles, at normal speed."""

BANK_BYTES = 0x4000
ROM_END = 2 * BANK_BYTES
"""The CPU sees bank 0 and one other bank below this address."""
LARGEST_ROM_BYTES = 512 * BANK_BYTES

VRAM = range(0x8000, 0xA000)
SAVE_RAM = range(0xA000, 0xC000)
WRAM = range(0xC000, 0xE000)
BANKED_WRAM = range(0xD000, 0xE000)
"""The half of WRAM that the Color can switch."""
OAM = range(0xFE00, 0xFEA0)
IO = range(0xFF00, 0xFF80)
HRAM = range(0xFF80, 0xFFFF)

ENTRY_POINT = 0x100
VBLANK_VECTOR = 0x40
VECTORS = {VBLANK_VECTOR: "VBlank", 0x48: "LCD", 0x50: "timer", 0x58: "serial", 0x60: "joypad"}
DISPATCH_CYCLES = 5
"""From an interrupt being taken to the first instruction at its vector."""

SCREEN_WIDTH = 160
SCREEN_HEIGHT = 144
TILE_BYTES = 16
OAM_SLOTS = 40
OBJECTS_PER_LINE = 10
PALETTES = 8
"""On the Color, for the background and as many again for objects."""

FRAME_CYCLES = 17_556
FRAMES_PER_SECOND = 2**20 / FRAME_CYCLES
