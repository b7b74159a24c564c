"""Callbacks on instructions, kept invisible to the program and as cheap as is safe.

A hook replaces the instruction's first byte in ROM. So no hook may lie on another instruction's
operand, and one must be lifted while the program reads that byte as data.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from gbforge.debuginfo.symbols import in_rom, rom_offset
from gbforge.testing.check.findings import Site
from gbforge.testing.console import Hook
from gbforge.testing.gameboy import GameBoy
from gbforge.testing.hooks import BREAKPOINT

Callback = Callable[[], bool | None]
"""Runs just before its instruction. It returns True when it has seen something worth watching."""

SAMPLE_FRAMES = 127
"""Resting probes wake this often. It is prime, so that no rhythm of a game's can hide from it."""
_QUIET_RUNS = 4


@dataclass(eq=False, slots=True)
class _Probe:
    place: int
    run: Callable[[], object]
    hook: Hook | None = None
    runs_left: int = _QUIET_RUNS


class Probes:
    """With `thorough` off, a probe that sees nothing for a few runs rests until it is woken."""

    def __init__(self, gb: GameBoy, thorough: bool) -> None:
        self.thorough = thorough
        self._gb = gb
        self._hooks = gb.emulator.hooks
        self._image = gb.rom_bytes
        self._hooked_rom = gb.emulator.internals.rom
        self._at: dict[int, list[_Probe]] = defaultdict(list)
        self._in_ram: dict[Site, list[Callback]] = defaultdict(list)
        self._operands: set[int] = set()
        self._resting: list[_Probe] = []
        self._lifted: list[int] = []
        self._awake_frames = 0
        self._frames_to_sample = SAMPLE_FRAMES

    def add(self, site: Site, callback: Callback, *, may_rest: bool = False) -> None:
        if in_rom(site.place):
            self.add_at(site.place, callback, may_rest=may_rest)
        else:
            self._in_ram[site].append(callback)

    def add_at(self, place: int, callback: Callback, *, may_rest: bool = False) -> None:
        """Like `add`, for a place in ROM that may not be decoded yet."""
        probe = _Probe(place, callback)
        if may_rest and not self.thorough:

            def run_then_rest() -> None:
                if callback():
                    probe.runs_left = -1
                elif probe.runs_left > 0:
                    probe.runs_left -= 1
                elif not (probe.runs_left or self._awake_frames or self.thorough):
                    self._disarm(probe)
                    self._resting.append(probe)

            probe.run = run_then_rest
        self._install(probe)

    def once(self, place: int, callback: Callback) -> None:
        """Probes that `callback` adds at `place` also run, before the same instruction."""

        def run_and_leave() -> None:
            self._disarm(probe)
            others = self._at[place] = [each for each in self._at[place] if each is not probe]
            known = len(others)
            callback()
            for added in others[known:]:
                added.run()

        probe = _Probe(place, run_and_leave)
        self._install(probe)

    def fire(self, site: Site) -> None:
        """Run the callbacks of an instruction in RAM, where there can be no hooks."""
        for callback in self._in_ram.get(site, ()):
            callback()

    def can_hook(self, place: int) -> bool:
        return rom_offset(place) < len(self._image) and place not in self._operands

    def mark_operand(self, place: int) -> None:
        self._operands.add(place)
        for probe in self._at.pop(place, ()):
            self._disarm(probe)
        # The frame meter's hook on an unused interrupt vector may be here too.
        self._uncover(place)

    def lift(self, place: int, reader: Site) -> None:
        """Uncover any hook at `place` for the instruction that is about to read that byte."""
        if not self._hooks.is_hooked(place):
            return
        # A resting probe could not do the same for the next such read.
        self.thorough = True
        self.wake()
        after = reader.beside(reader.instruction.end)
        if in_rom(after) and after != place:
            self.once(after, self._put_back)
        self._uncover(place)
        self._lifted.append(place)

    def wake(self, frames: int = 2) -> None:
        """Arm every probe, for at least this frame and the next."""
        self._awake_frames = max(frames, self._awake_frames)
        while self._resting:
            self._arm(self._resting.pop())

    def end_frame(self) -> None:
        if self._lifted:
            self._put_back()
        if self._awake_frames:
            self._awake_frames -= 1
        self._frames_to_sample -= 1
        if not self._frames_to_sample:
            self._frames_to_sample = SAMPLE_FRAMES
            self.wake(1)

    def close(self) -> None:
        self._put_back()
        for probes in self._at.values():
            for probe in probes:
                self._disarm(probe)
        self._at.clear()

    def _put_back(self) -> None:
        while self._lifted:
            place = self._lifted.pop()
            if self._hooks.is_hooked(place) and place not in self._operands:
                self._hooked_rom[rom_offset(place)] = BREAKPOINT

    def _uncover(self, place: int) -> None:
        if (offset := rom_offset(place)) < len(self._image):
            self._hooked_rom[offset] = self._image[offset]

    def _install(self, probe: _Probe) -> None:
        if self.can_hook(probe.place):
            self._at[probe.place].append(probe)
            self._arm(probe)

    def _arm(self, probe: _Probe) -> None:
        if probe.hook is None and probe.place not in self._operands:
            probe.hook = self._gb.add_hook(probe.place, probe.run)

    def _disarm(self, probe: _Probe) -> None:
        if probe.hook:
            probe.hook.remove()
            probe.hook = None
