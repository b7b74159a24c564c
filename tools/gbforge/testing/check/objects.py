"""Objects that the LCD leaves out because a line already has ten."""

from gbforge.hardware import OBJECTS_PER_LINE, SCREEN_HEIGHT
from gbforge.testing.check.findings import Reporter
from gbforge.testing.gameboy import GameBoy
from gbforge.testing.hardware import LCD_ON, LCDC, OBJECTS_ON, object_height

_TOP = 16
"""An object's Y on the screen's first line."""
_VISIBLE_X = range(1, 168)


class ObjectMonitor:
    """Judges OAM as each frame ends, with the writes to LCDC that came while it was drawn."""

    def __init__(self, gb: GameBoy, reporter: Reporter) -> None:
        self.most_on_a_line = 0
        self.first_lost_slot: int | None = None
        self._memory = gb.emulator.pyboy.memory
        self._lcd = gb.emulator.internals.lcd
        self._oam = gb.emulator.internals.oam
        self._reporter = reporter
        self._controls: list[tuple[int, int]] = []
        """Each value that LCDC has had in this frame, and the line before which it held."""
        self._passed: object = None
        self._scene_address: int | None = None
        self._multiplexing: set[int] = set()
        self._always_multiplexes = False
        self._excused_frames = 0
        info = gb.debug
        scenes = info.record.scenes.values() if info.record else ()
        for scene in scenes:
            if scene.multiplex:
                self._multiplexing.update(scene.ids)
                self._always_multiplexes |= not scene.ids or not info.has_variable("scene")
        if self._multiplexing and not self._always_multiplexes:
            self._scene_address = info.variable("scene").address & 0xFFFF

    def control_written(self, line: int, old_value: int) -> None:
        if line < SCREEN_HEIGHT:
            self._controls.append((line, old_value))

    def end_frame(self) -> None:
        controls, self._controls = [*self._controls, (SCREEN_HEIGHT, self._memory[LCDC])], []
        oam = bytes(self._oam)
        lost = None
        # The first frame after the LCD is turned on is not shown.
        if (oam, controls) != self._passed and not self._lcd.first_frame:
            lost = self._judge(oam, controls)
            self._passed = None if lost else (oam, controls)
        # A scene's objects stay on the screen for a while after `scene` has changed.
        if self._scene_multiplexes():
            self._excused_frames = 2
        elif lost and not self._excused_frames:
            self._report(*lost)
        elif not lost:
            self._excused_frames = max(self._excused_frames - 1, 0)

    def _scene_multiplexes(self) -> bool:
        if self._scene_address is None:
            return self._always_multiplexes
        return self._memory[self._scene_address] in self._multiplexing

    def _judge(self, oam: bytes, controls: list[tuple[int, int]]) -> tuple[int, list[int]] | None:
        """The first line that loses an object from the screen, and all the objects on it."""
        tops = oam[::4]
        ordered = sorted(y for y in tops if 0 < y < _TOP + SCREEN_HEIGHT)
        notable = min(self.most_on_a_line, OBJECTS_PER_LINE)
        tallest = max(object_height(value) for _, value in controls)
        crowded = [
            range(max(last - _TOP, 0), min(first - _TOP + tallest, SCREEN_HEIGHT))
            for first, last in zip(ordered, ordered[notable:], strict=False)
            if last - first < tallest
        ]
        for line in sorted({line for lines in crowded for line in lines}):
            control = next(value for until, value in controls if line < until)
            if not control & OBJECTS_ON or not control & LCD_ON:
                continue
            height = object_height(control)
            slots = [slot for slot, y in enumerate(tops) if 0 <= line + _TOP - y < height]
            self.most_on_a_line = max(self.most_on_a_line, len(slots))
            if any(oam[4 * slot + 1] in _VISIBLE_X for slot in slots[OBJECTS_PER_LINE:]):
                return line, slots
        return None

    def _report(self, line: int, slots: list[int]) -> None:
        if self.first_lost_slot is None:
            self.first_lost_slot = slots[OBJECTS_PER_LINE]
        shown, lost = (
            ", ".join(map(str, part))
            for part in (slots[:OBJECTS_PER_LINE], slots[OBJECTS_PER_LINE:])
        )
        self._reporter.fault(
            "objects-per-line",
            f"line {line} has {len(slots)} objects and the limit is {OBJECTS_PER_LINE}: "
            f"the LCD takes slots {shown} and leaves out {lost}",
            "spread them out, hide unused ones with Y = 0 (X = 0 still counts), or rotate their "
            "order and set `multiplex = true` for the scene in game.toml",
            None,
        )
