"""Callbacks on ROM addresses, built on PyBoy's breakpoints.

A breakpoint is the illegal opcode 0xDB. When it runs, PyBoy lifts it, calls us, steps the real
instruction and puts it back. Left alone that has faults, each cured in `_hit`: PyBoy also calls
when the step merely lands on a breakpoint (for ever, if the frame has ended or the instruction
is `halt`), it lets an interrupt in between the call and the instruction, the breakpoint uses up
the delay of `ei`, and exceptions are swallowed. Here a callback runs exactly once each time its
instruction does, and changes nothing about the run.
"""

from collections.abc import Callable

from gbforge.debuginfo.symbols import canonical, format_address, in_rom, rom_offset
from gbforge.testing.errors import BadValueError
from gbforge.testing.hardware import EI, HALT
from gbforge.testing.internals import Internals

Callback = Callable[[], object]

BREAKPOINT = 0xDB
# How far each way a breakpoint in RAM is compared with those in ROM, and how many bytes must match.
_COPY_CONTEXT, _COPY_LEAST_MATCH = 32, 3
# PyBoy only tests this flag for truth, and a breakpoint that really runs sets it to 1.
_STEPPING_PAST = 2


class _Site:
    __slots__ = ("after_ei", "callbacks", "hook_key", "key", "offset", "opcode", "pc")

    def __init__(self, address: int, image: bytes) -> None:
        self.pc = address & 0xFFFF
        self.offset = rom_offset(address)
        self.opcode = image[self.offset]
        self.after_ei = image[self.offset - 1] == EI
        self.key = (address >> 16, self.pc)
        self.hook_key = (address & 0xFFFFFF) << 8 | self.opcode
        self.callbacks: tuple[Callback, ...] = ()


class Hooks:
    """Callbacks may add and remove hooks, their own included."""

    def __init__(self, internals: Internals, image: bytes) -> None:
        self._top, self._board = internals.top, internals.board
        self._cpu, self._lcd = internals.cpu, internals.lcd
        self._breakpoints = internals.board.breakpoints
        self._handlers = internals.top.hooks
        self._rom = internals.rom
        self._bus = internals.pyboy.memory
        self._image = image
        self._sites: dict[int, _Site] = {}
        self._stopping = False
        self.current: _Site | None = None
        """The site whose callbacks are running."""
        self.stopped_at: tuple[int, int] | None = None
        """The PC and clock of a stop, where the callbacks have run but the instruction has not."""
        self.error: BaseException | None = None

    def add(self, address: int, callback: Callback, *, first: bool = False) -> None:
        site = self._sites.get(address) or self._new_site(address)
        if not site.callbacks and site is not self.current:
            self._arm(site)
        site.callbacks = (callback, *site.callbacks) if first else (*site.callbacks, callback)

    def remove(self, address: int, callback: Callback) -> None:
        site = self._sites[address]
        index = site.callbacks.index(callback)
        site.callbacks = site.callbacks[:index] + site.callbacks[index + 1 :]
        if not site.callbacks and site is not self.current:
            del self._breakpoints[site.key]
            self._rom[site.offset] = site.opcode

    def is_hooked(self, address: int) -> bool:
        return address in self._sites and bool(self._sites[address].callbacks)

    def copied_opcode(self, address: int) -> int | None:
        """The real instruction, if the game has copied hooked code to `address` in RAM."""

        def likeness(site: _Site) -> int:
            matched = 0
            for direction in (1, -1):
                for distance in range(direction, direction * _COPY_CONTEXT, direction):
                    found = self._bus[address + distance & 0xFFFF]
                    if found != self._image[(site.offset + distance) % len(self._image)]:
                        if found == BREAKPOINT:
                            continue
                        break
                    # Padding and unmapped memory look alike everywhere.
                    matched += found not in (0x00, 0xFF)
            return matched

        if self._bus[address] != BREAKPOINT:
            return None
        best = max(list(self._sites.values()), key=likeness, default=None)
        return best.opcode if best and likeness(best) >= _COPY_LEAST_MATCH else None

    def stop(self) -> None:
        """From a callback: make PyBoy's `tick` return before the instruction runs."""
        self._stopping = True

    def _new_site(self, address: int) -> _Site:
        if not in_rom(address) or not 0 <= rom_offset(canonical(address)) < len(self._image):
            raise BadValueError(
                f"cannot hook {format_address(address)}, which is not in the ROM",
                fix="give the address of an instruction as bank << 16 | address",
            )
        site = self._sites.get(canonical(address)) or _Site(canonical(address), self._image)
        self._sites[address] = self._sites[canonical(address)] = site
        self._handlers[site.hook_key] = (self._hit, site)
        return site

    def _arm(self, site: _Site) -> None:
        self._breakpoints[site.key] = site.opcode
        self._rom[site.offset] = BREAKPOINT

    def _hit(self, site: _Site) -> None:
        board, cpu = self._board, self._cpu
        if board.single_step == _STEPPING_PAST or self._lcd.frame_done:
            self._run_freely(site)
            return
        if self.stopped_at is None or self.stopped_at != (site.pc, cpu.clocks):
            self.current = site
            try:
                for callback in site.callbacks:
                    callback()
            except BaseException as error:
                self.error = error
                self._stopping = True
            self.current = None
        self.stopped_at = None
        cpu.interrupt_queued = True
        # To `halt` the delay matters only when an interrupt is already waiting.
        if site.after_ei and cpu.IME and (site.opcode != HALT or cpu.IF & cpu.IE):
            cpu.IME, cpu.ei_delay = False, 1
        if self._stopping:
            self._stopping = False
            self.stopped_at = (site.pc, cpu.clocks)
            # The first ends this frame, and the second skips any others that `tick` has to run.
            self._lcd.frame_done = self._top.paused = True
            self._run_freely(site)
        elif site.callbacks and site.pc == cpu.PC:
            board.single_step = _STEPPING_PAST
        else:
            self._run_freely(site)

    def _run_freely(self, site: _Site) -> None:
        self._board.single_step = 0
        self._board.lifted_breakpoint = -1
        if site.callbacks:
            self._arm(site)
