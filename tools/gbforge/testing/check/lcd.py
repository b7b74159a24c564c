"""What the LCD owns at the moment of an access, a few cycles into its instruction."""

from gbforge.hardware import SCREEN_HEIGHT
from gbforge.testing.emulator import Emulator
from gbforge.testing.hardware import LCD_ON, LCDC, LYC

_LINES = 154
_LINE_DOTS = 456
_SCAN_DOTS = 80
_HBLANK, _VBLANK, _SCANNING, _DRAWING = range(4)
# A program that polls STAT or LY runs up to a cycle later in PyBoy than on hardware, so an
# access this close to the start of a busy period is given the benefit of the doubt.
_DOUBT_DOTS = 4
# PyBoy rounds up the time that scrolling and objects add to the drawing of a line.
_LATE_DOUBT_DOTS = 8
_LYC_INTERRUPT = 0x40


class Lcd:
    """Each method takes the M-cycles from now to the access."""

    def __init__(self, emulator: Emulator) -> None:
        inside = emulator.internals
        self._lcd, self._stat, self._board = inside.lcd, inside.stat, inside.board
        self._bus = emulator.pyboy.memory

    @property
    def on(self) -> bool:
        return bool(self._bus[LCDC] & LCD_ON)

    def position(self, cycles: int) -> tuple[int, int]:
        """The line and the dot within it."""
        line, dot = divmod(self._lcd.clock + self._dots(cycles), _LINE_DOTS)
        return line % _LINES, dot

    def owns_vram(self, cycles: int) -> bool:
        """And with it the Color palettes."""
        mode = self._stat.mode
        if mode < _SCANNING or self._still_in_vblank():
            return False
        left: int = self._lcd.clock_target - self._lcd.clock - self._dots(cycles)
        return left > _LATE_DOUBT_DOTS if mode == _DRAWING else left <= -_DOUBT_DOTS

    def owns_oam(self, cycles: int) -> bool:
        mode = self._stat.mode
        if mode == _DRAWING:
            return self.owns_vram(cycles)
        if self._still_in_vblank():
            return False
        line, dot = self.position(cycles)
        starts_scanning = self.on and line != self.position(0)[0] and line < SCREEN_HEIGHT
        return (mode == _SCANNING or starts_scanning) and dot >= _DOUBT_DOTS

    def dots_until_drawing(self, cycles: int) -> int:
        """How long VRAM then stays free."""
        if self.owns_vram(cycles):
            return 0
        line, dot = self.position(cycles)
        if line < SCREEN_HEIGHT and dot < _SCAN_DOTS + _DOUBT_DOTS:
            lines = 0
        else:
            lines = 1 if line < SCREEN_HEIGHT - 1 else _LINES - line
        return lines * _LINE_DOTS + _SCAN_DOTS + _DOUBT_DOTS - dot

    def _still_in_vblank(self) -> bool:
        """Hardware raises the interrupt for LYC = 0 a line before PyBoy does."""
        return not (self._lcd.LY or self._bus[LYC]) and bool(self._stat.value & _LYC_INTERRUPT)

    def _dots(self, cycles: int) -> int:
        return int(4 * cycles >> self._board.double_speed)
