"""Watches a console that someone else is driving."""

from collections.abc import Hashable
from pathlib import Path
from typing import Self

import msgspec

from gbforge.errors import ForgeError
from gbforge.testing.check.evidence import folder_beside, illustrate
from gbforge.testing.check.findings import Finding, Kind
from gbforge.testing.check.hang import HangMonitor
from gbforge.testing.check.instrument import Instrument
from gbforge.testing.check.locations import cause_of, locate
from gbforge.testing.check.objects import ObjectMonitor
from gbforge.testing.check.pace import PaceMonitor
from gbforge.testing.check.stack import StackMonitor
from gbforge.testing.check.video import VideoMonitor
from gbforge.testing.errors import CrashError
from gbforge.testing.gameboy import GameBoy
from gbforge.testing.settings import settings
from gbforge.testing.whereabouts import running_code

MAX_FINDINGS_OF_A_KIND = 10
_STACK_SAMPLE_BYTES = 16


class HardwareFaultError(ForgeError, AssertionError):
    """The watched game did something that would go wrong on a real console."""

    def __init__(self, findings: list[Finding]) -> None:
        super().__init__("\n\n".join(map(str, findings)))
        self.findings = findings


class Figures(msgspec.Struct, frozen=True):
    """What was measured in one run."""

    model: str
    frames: int
    stack_bytes: int
    """The high-water mark."""
    stack_spare_bytes: int | None
    """From that mark down to the variables; None without symbols."""
    most_objects_on_a_line: int
    dropped_frames: int
    worst_frame: int | None
    worst_frame_percent: float | None
    """None when the program never waits for a frame."""


class Watch:
    """Looks for hardware faults in all that `gb` does from now on, but for a test's own calls.

    Leaving its `with` block raises HardwareFaultError if it found any. A crash, a hang or a stack
    overflow raises that error at once, from the call that is running the console.

    An instruction that keeps to ordinary memory is only sampled, except while new code runs.
    `thorough` watches every one always, at a fraction of the speed. Screenshots and recordings
    of findings go to `folder`: by default among the test's failures, or else beside the ROM.
    """

    def __init__(
        self, gb: GameBoy, *, thorough: bool = False, folder: Path | str | None = None
    ) -> None:
        self.findings: list[Finding] = []
        self._gb = gb
        self._folder = Path(folder) if folder else settings.failure_path(".check")
        # The watch has wider rules for a hang than the console, and names its cause.
        self._fail_on_hang, gb.fail_on_hang = gb.fail_on_hang, False
        self._frames = 0
        self._between_frames = False
        self._last_seen: dict[tuple[Kind, Hashable], tuple[Finding, int]] = {}
        self._causes: dict[tuple[int, bytes], Hashable] = {}
        self._unillustrated: list[Finding] = []
        self._instrument = instrument = Instrument(gb, self, thorough)
        self.objects = ObjectMonitor(gb, self)
        self._video = VideoMonitor(gb, instrument.accesses, self, self.objects.control_written)
        self._stack = StackMonitor(gb, instrument.probes, instrument.accesses, self)
        self.hang = HangMonitor(gb, instrument.probes, instrument.accesses, self)
        self._pace = PaceMonitor(gb, self)
        instrument.inspectors += [self._stack.inspect, self.hang.inspect]
        self._jumped()
        instrument.start()
        self._hooks = [gb.on_frame(self._end_frame), gb.on_jump(self._jumped)]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, CrashError):
            self.note_crash(error)
        self.stop()
        if isinstance(error, HardwareFaultError):
            # It was raised before the findings had their screenshots.
            error.args = (str(HardwareFaultError(self.findings)),)
            error.message = error.args[0]
        elif error and self.findings and not isinstance(error, CrashError):
            error.add_note(str(HardwareFaultError(self.findings)))
        elif self.findings:
            raise HardwareFaultError(self.findings)

    @property
    def figures(self) -> Figures:
        pace = self._pace
        return Figures(
            self._gb.model,
            self._frames,
            self._stack.deepest,
            self._stack.spare,
            self.objects.most_on_a_line,
            pace.dropped,
            pace.worst_frame,
            None if pace.worst_percent is None else round(pace.worst_percent, 1),
        )

    def stop(self) -> None:
        """Stop watching, and complete the findings. It raises nothing."""
        if self._hooks:
            for hook in self._hooks:
                hook.remove()
            self._hooks = []
            self._gb.fail_on_hang = self._fail_on_hang
            self._pace.close()
            self._instrument.close()
            self._illustrate()

    def note_crash(self, error: CrashError) -> None:
        """Record a crash that the console itself has caught, in code that was not followed."""
        message = error.message.partition("\n")[0]
        kind: Kind = "illegal-opcode" if "illegal" in message else "crash"
        self.fault(kind, message, "look for a wild jump or an overwritten stack", error.address)

    def fault(self, kind: Kind, message: str, fix: str, place: int | None) -> None:
        gb = self._gb
        if gb.calling:
            return
        frame = gb.frame if self._between_frames else gb.frame + 1
        key = kind, None if place is None or kind == "frame-budget" else self._cause(place)
        if key in self._last_seen:
            finding, last = self._last_seen[key]
            finding.frames += frame != last
        else:
            finding = Finding(
                kind=kind, message=message, fix=fix, model=gb.model, frame=frame, frames=1
            )
            if sum(each.kind == kind for each in self.findings) < MAX_FINDINGS_OF_A_KIND:
                if place is not None:
                    locate(finding, gb, place)
                self.findings.append(finding)
                self._unillustrated.append(finding)
        self._last_seen[key] = finding, frame

    def fatal(self, kind: Kind, message: str, fix: str, place: int | None) -> None:
        if not self._gb.calling:
            self.fault(
                kind, message, fix, running_code(self._gb.emulator)[0] if place is None else place
            )
            raise HardwareFaultError(self.findings)

    def _cause(self, place: int) -> Hashable:
        """A faulty copy loop asks for every byte, so a frame's answers are kept."""
        top = self._gb.emulator.cpu.SP
        key = place, self._gb.memory[top : min(top + _STACK_SAMPLE_BYTES, 0xFFFF)]
        if key not in self._causes:
            self._causes[key] = cause_of(self._gb, place)
        return self._causes[key]

    def _jumped(self) -> None:
        self._stack.forget()
        self.hang.forget()
        self._pace.forget()

    def _end_frame(self) -> None:
        self._frames += 1
        self._between_frames = True
        try:
            self.objects.end_frame()
            self._stack.end_frame()
            self._pace.end_frame()
            self.hang.end_frame(self._video.vram_users)
        finally:
            self._between_frames = False
        self._video.vram_users.clear()
        self._causes.clear()
        if self._unillustrated:
            self._illustrate()

    def _illustrate(self) -> None:
        gb = self._gb
        while self._unillustrated and not gb.closed:
            finding = self._unillustrated.pop(0)
            self._folder = self._folder or folder_beside(gb.rom)
            illustrate(finding, gb, self._folder, self.findings.index(finding) + 1)
