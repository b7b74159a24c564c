"""Dropped frames and the busiest frame, held to the budget in game.toml."""

from gbforge.hardware import FRAME_CYCLES
from gbforge.project.budget import BudgetSpec
from gbforge.testing.check.findings import Reporter
from gbforge.testing.check.lcd import Lcd
from gbforge.testing.gameboy import GameBoy
from gbforge.testing.hardware import BGP
from gbforge.testing.whereabouts import running_code

_FADED_OUT = (0x00, 0xFF)
_FIX = "`gbforge profile` shows where the cycles go; spread long work over several frames"


class PaceMonitor:
    """Counts the frames that the LCD shows, from the first that the game waits for."""

    def __init__(self, gb: GameBoy, reporter: Reporter) -> None:
        self.dropped = 0
        self.worst_frame: int | None = None
        self.worst_percent: float | None = None
        self._gb = gb
        self._lcd = Lcd(gb.emulator)
        self._reporter = reporter
        self._budget = gb.debug.record.budget if gb.debug.record else BudgetSpec()
        self._meter = gb.meter()
        self._started = False

    def forget(self) -> None:
        self._started = False

    def close(self) -> None:
        self._meter.stop()

    def end_frame(self) -> None:
        frame = self._meter.frames.pop()
        inside = self._gb.emulator.internals
        if inside.lcd.first_frame or not self._lcd.on:
            return
        if not self._started:
            # This frame may still hold the end of the start-up.
            self._started = not frame.dropped
            return
        percent = min(100 * frame.busy / (FRAME_CYCLES << inside.board.double_speed), 100.0)
        # Loading behind a fade rightly uses all the time that there is.
        counts = self._gb.emulator.pyboy.memory[BGP] not in _FADED_OUT
        if counts and (self.worst_percent is None or percent > self.worst_percent):
            self.worst_frame, self.worst_percent = frame.number, percent
        self.dropped += frame.dropped
        allowed, limit = self._budget.dropped_frames, self._budget.frame_percent
        if frame.dropped and allowed is not None and self.dropped > allowed:
            self._report(f"a frame was dropped, past the budget of dropped_frames = {allowed}")
        elif counts and limit is not None and percent > limit:
            self._report(
                f"the CPU worked for {percent:.1f}% of a frame ({frame.busy:,} cycles), past the "
                f"budget of frame_percent = {limit:g}"
            )

    def _report(self, message: str) -> None:
        self._reporter.fault("frame-budget", message, _FIX, running_code(self._gb.emulator)[0])
