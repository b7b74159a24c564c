"""Borrows the CPU to run one subroutine, and hands it back as it was.

The LCD runs during the call, since the code may wait for it, and is then put back to the line it
was on. So the game loses no time and its VBlank handler still runs in VBlank.
"""

from collections.abc import Callable
from contextlib import ExitStack
from typing import NamedTuple

from gbforge.hardware import BANK_BYTES, DISPATCH_CYCLES, ROM_END, VBLANK_VECTOR
from gbforge.testing.emulator import Emulator
from gbforge.testing.errors import BadValueError, CrashError, FrameLimitError
from gbforge.testing.hardware import LCD_ON, LCDC, STAT_INTERRUPT, VBLANK_INTERRUPT
from gbforge.testing.recording import Call

RETURN_ADDRESS = 0x14B
"""A byte of the cartridge header, where no code can be."""

# Every mapper takes its ROM bank at this address.
_BANK_REGISTER = 0x2100
_LCD_INTERRUPTS = VBLANK_INTERRUPT | STAT_INTERRUPT
_STAT_STATUS_BITS = 0x07

Failure = CrashError | FrameLimitError


class Returned(NamedTuple):
    a: int
    bc: int
    de: int
    hl: int
    stack: bytes
    """What was pushed, as the subroutine left it."""
    cycles: int
    """From its first instruction to the end of its return, less any interrupts."""


class _InterruptClock:
    """Adds up the time spent in interrupt handlers."""

    def __init__(self, emulator: Emulator) -> None:
        self._emulator = emulator
        self.clocks = 0
        self._open: tuple[int, int, int] | None = None

    def __enter__(self) -> _InterruptClock:
        for vector in self._emulator.vectors:
            self._emulator.hooks.add(vector, self._enter)
        return self

    def __exit__(self, *_: object) -> None:
        for vector in self._emulator.vectors:
            self._emulator.hooks.remove(vector, self._enter)
        if self._open:
            self._emulator.hooks.remove(self._open[0], self._leave)

    def _enter(self) -> None:
        emulator = self._emulator
        resume = emulator.word(emulator.cpu.SP)
        # A nested interrupt, or one that follows at once, is part of the span already open.
        if self._open is None and resume < ROM_END:
            began = emulator.cpu.clocks - DISPATCH_CYCLES * 4
            self._open = (emulator.mapped(resume), emulator.cpu.SP + 2, began)
            emulator.hooks.add(self._open[0], self._leave, first=True)

    def _leave(self) -> None:
        cpu = self._emulator.cpu
        if self._open and self._open[1] == cpu.SP:
            self.clocks += cpu.clocks - self._open[2]
            self._emulator.hooks.remove(self._open[0], self._leave)
            self._open = None


def run_subroutine(
    emulator: Emulator,
    call: Call,
    bank_variable: int | None,
    explained: Callable[[Failure], Failure],
) -> Returned:
    """`bank_variable` is the address of the byte in which the runtime keeps the mapped bank."""
    cpu, bus, hooks = emulator.cpu, emulator.pyboy.memory, emulator.hooks
    bank, pc = divmod(call.address, 0x10000)
    # At the end of a frame, interrupts are off only because VBlank's has just been taken.
    interrupts = call.interrupts and bool(cpu.IME or cpu.ei_delay or cpu.PC == VBLANK_VECTOR)
    top = cpu.SP - len(call.stack)
    if top < ROM_END:
        raise BadValueError(
            f"a call needs {len(call.stack)} bytes of stack, and SP is {cpu.SP:#06x}",
            fix="run the game until it has set up its stack",
        )
    with ExitStack() as undo:
        undo.callback(_keep(emulator, bank_variable))
        if bank:
            _map_bank(emulator, bank, bank_variable)
        bus[top : cpu.SP] = call.stack
        cpu.A, cpu.B, cpu.C, cpu.D, cpu.E = call.registers
        cpu.SP, cpu.PC, cpu.IME = top, pc, interrupts
        cpu.halted = cpu.ei_delay = cpu.interrupt_queued = 0
        hooks.stopped_at = None
        hooks.add(RETURN_ADDRESS, hooks.stop)
        undo.callback(hooks.remove, RETURN_ADDRESS, hooks.stop)
        in_handlers = undo.enter_context(_InterruptClock(emulator))
        began = cpu.clocks
        try:
            if not any(emulator.tick(1, False) for _ in range(call.max_frames + 1)):
                raise FrameLimitError(
                    f"the call did not return within {call.max_frames} frames",
                    fix="if it needs longer, pass max_frames=",
                )
        except (CrashError, FrameLimitError) as failure:
            raise explained(failure) from None
        stack = bytes(bus[top : top + len(call.stack)])
        cycles = (cpu.clocks - began - in_handlers.clocks) // 4
        return Returned(cpu.A, cpu.B << 8 | cpu.C, cpu.D << 8 | cpu.E, cpu.HL, stack, cycles)


def _map_bank(emulator: Emulator, bank: int, bank_variable: int | None) -> None:
    if bank != emulator.mapped(BANK_BYTES) >> 16:
        emulator.pyboy.memory[_BANK_REGISTER] = bank & 0xFF
    if bank_variable is not None:
        emulator.pyboy.memory[bank_variable] = bank & 0xFF


def _keep(emulator: Emulator, bank_variable: int | None) -> Callable[[], None]:
    """A function that puts the CPU, the ROM bank and the LCD's beam back to how they are now."""
    cpu, bus, hooks = emulator.cpu, emulator.pyboy.memory, emulator.hooks
    stat = emulator.internals.stat
    registers, beam = emulator.cpu_fields.save(), emulator.beam_fields.save()
    lcd_on, status, pending = bus[LCDC] & LCD_ON, stat.value, cpu.IF
    bank = emulator.mapped(BANK_BYTES) >> 16
    noted_bank = 0 if bank_variable is None else bus[bank_variable]
    was_stopped = hooks.stopped_at is not None

    def put_back() -> None:
        _map_bank(emulator, bank, None)
        if bank_variable is not None:
            bus[bank_variable] = noted_bank
        emulator.cpu_fields.load(registers)
        hooks.stopped_at = (cpu.PC, cpu.clocks) if was_stopped else None
        if bus[LCDC] & LCD_ON == lcd_on:
            emulator.beam_fields.load(beam)
            stat.value = stat.value & ~_STAT_STATUS_BITS | status & _STAT_STATUS_BITS
            cpu.IF = cpu.IF & ~_LCD_INTERRUPTS | pending & _LCD_INTERRUPTS

    return put_back
