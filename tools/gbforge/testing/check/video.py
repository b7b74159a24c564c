"""Accesses that the hardware would lose because the LCD or a DMA has the memory."""

import re
from collections.abc import Callable
from functools import partial

from gbforge.debuginfo.symbols import in_rom, rom_offset
from gbforge.hardware import HRAM, OAM, SCREEN_HEIGHT, VRAM, WRAM
from gbforge.testing.check.accesses import Accesses
from gbforge.testing.check.effects import written_value
from gbforge.testing.check.findings import Kind, Reporter, Site
from gbforge.testing.check.lcd import Lcd
from gbforge.testing.gameboy import GameBoy
from gbforge.testing.hardware import BCPD, DMA, HDMA5, LCD_ON, LCDC, OCPD

_DOTS_PER_DMA_BLOCK = 32
_VBLANK, _LCD_OWNS_SOMETHING = 0x01, 0x02
# `ldh a, [LY]; or a; jr z` waits line 0 out. With `jr nz` it waits for it, unless STAT follows.
_TESTS_FOR_LINE_0 = re.compile(rb"\xF0\x44[\xA7\xB7](\x28|\x20(?!.*\xF0\x41))", re.DOTALL)
_NEARBY_BYTES = 96

_FIXES: dict[Kind, str] = {
    "vram-access": "use set_bkg_tiles, set_data, vmemcpy, get_vram_byte and the like, which wait "
    "for the LCD, or do it within VBlank or with the LCD off",
    "oam-access": "use move_sprite and the like, or shadow_OAM, which is copied in each VBlank",
    "palette-access": "use set_bkg_palette or set_sprite_palette, which wait for the LCD, "
    "or do it within VBlank",
}
_NAMES = {"vram-access": "VRAM", "oam-access": "OAM", "palette-access": "the Color palettes"}


class VideoMonitor:
    def __init__(
        self,
        gb: GameBoy,
        accesses: Accesses,
        reporter: Reporter,
        on_control: Callable[[int, int], None],
    ) -> None:
        """`on_control` gets the line and the old value at each write to LCDC with the LCD on."""
        self.vram_users: set[bool] = set()
        """For each use of VRAM since it was last cleared: was it in a VBlank handler?"""
        self._memory = gb.emulator.pyboy.memory
        self._registers = gb.emulator.cpu
        self._rom = gb.rom_bytes
        self._color = gb.model == "cgb"
        self._lcd = Lcd(gb.emulator)
        self._stat = gb.emulator.internals.stat
        self._reporter = reporter
        self._on_control = on_control
        for table, writing in ((accesses.reads, False), (accesses.writes, True)):
            table.claim(VRAM, partial(self._vram, writing))
            table.claim(OAM, partial(self._oam, writing))
            for address in (BCPD, OCPD) if self._color else ():
                table.claim(address, partial(self._palette, writing))
        accesses.writes.claim(LCDC, self._control)
        accesses.writes.claim(DMA, self._oam_dma)
        if self._color:
            accesses.writes.claim(HDMA5, self._vram_dma)

    def _vram(self, writing: bool, site: Site, address: int) -> bool:
        mode = self._stat.mode
        self.vram_users.add(mode == _VBLANK and not self._registers.IME)
        if mode & _LCD_OWNS_SOMETHING and self._lcd.owns_vram(_cycle(site, writing)):
            self._blocked("vram-access", writing, site, address)
        return True

    def _palette(self, writing: bool, site: Site, address: int) -> bool:
        if self._lcd.owns_vram(_cycle(site, writing)):
            self._blocked("palette-access", writing, site, address)
        return True

    def _oam(self, writing: bool, site: Site, address: int) -> bool:
        if self._lcd.owns_oam(_cycle(site, writing)):
            self._blocked("oam-access", writing, site, address)
        return True

    def _blocked(self, kind: Kind, writing: bool, site: Site, address: int) -> None:
        line, dot = self._lcd.position(_cycle(site, writing))
        if self._counts_on_line_153(site, line):
            return
        action, result = (
            ("writes", "the write is lost") if writing else ("reads", "the read gives 0xFF")
        )
        message = (
            f"`{site.instruction}` {action} {_NAMES[kind]} at 0x{address:04X} while the LCD "
            f"draws line {line} (dot {dot}); on hardware {result}"
        )
        self._reporter.fault(kind, message, _FIXES[kind], site.place)

    def _counts_on_line_153(self, site: Site, line: int) -> bool:
        """On hardware LY is 0 in the last line of VBlank too, and in PyBoy it is not."""
        if line or not in_rom(site.place):
            return False
        end = rom_offset(site.place)
        return bool(_TESTS_FOR_LINE_0.search(self._rom, max(end - _NEARBY_BYTES, 0), end))

    def _written(self, site: Site, address: int) -> int | None:
        return written_value(site.instruction, self._registers, self._memory[address])

    def _control(self, site: Site, address: int) -> bool:
        if self._lcd.on and (value := self._written(site, address)) is not None:
            # Either end of the instruction may lie in VBlank.
            lines = self._lcd.position(0)[0], self._lcd.position(_cycle(site, True))[0]
            in_vblank = max(lines) >= SCREEN_HEIGHT or self._counts_on_line_153(site, lines[1])
            if not (value & LCD_ON or in_vblank):
                self._reporter.fault(
                    "lcd-off",
                    f"`{site.instruction}` turns the LCD off on line {lines[1]}, outside VBlank, "
                    "which can damage an original Game Boy's screen",
                    "use DISPLAY_OFF, which waits for VBlank",
                    site.place,
                )
            self._on_control(lines[1], self._memory[LCDC])
        return True

    def _oam_dma(self, site: Site, address: int) -> None:
        running = site.instruction.address
        if running >= HRAM.start or (page := self._written(site, address)) is None:
            return
        if self._bus(running) == self._bus(page << 8):
            self._reporter.fault(
                "crash",
                f"OAM DMA from 0x{page:02X}00 is started by code at 0x{running:04X}; on hardware "
                "the CPU then runs the copied bytes in place of its program",
                "start it, and wait its 160 cycles, in HRAM, as refresh_OAM does",
                site.place,
            )

    def _bus(self, address: int) -> str:
        if address in VRAM:
            return "video"
        return "work RAM" if self._color and address >= WRAM.start else "cartridge"

    def _vram_dma(self, site: Site, address: int) -> bool:
        value = self._written(site, address)
        # With bit 7 set the copy goes by HBlanks, and while that runs any other value stops it.
        if value is None or value & 0x80 or not self._memory[HDMA5] & 0x80:
            return True
        cycle = _cycle(site, True)
        needed = (value + 1) * _DOTS_PER_DMA_BLOCK
        if self._lcd.on and needed > (free := self._lcd.dots_until_drawing(cycle)):
            self._reporter.fault(
                "vram-access",
                f"a general-purpose DMA of {16 * (value + 1)} bytes starts on line "
                f"{self._lcd.position(cycle)[0]} and needs {needed} dots, but the LCD leaves "
                f"VRAM free for {free}; on hardware the rest is lost",
                "start it earlier in VBlank, copy less, or use HBlank DMA (bit 7 of HDMA5_REG)",
                site.place,
            )
        return True


def _cycle(site: Site, writing: bool) -> int:
    """The cycles from the start of the instruction to its access."""
    opcode = site.instruction.opcode
    access = opcode.write if writing else opcode.read
    return access.cycle if access else 0
