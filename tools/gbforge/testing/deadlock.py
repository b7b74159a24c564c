"""Recognises a program that can never do anything again."""

from gbforge.debuginfo import sm83
from gbforge.debuginfo.flow import walk
from gbforge.debuginfo.symbols import in_rom
from gbforge.hardware import BANK_BYTES, IO
from gbforge.testing.emulator import Emulator
from gbforge.testing.hardware import ALL_INTERRUPTS, EI


def deadlock(emulator: Emulator) -> str | None:
    """Why the program is certain to be stuck, or None if it may yet go on."""
    cpu = emulator.cpu
    enabled = cpu.IE & ALL_INTERRUPTS
    if cpu.halted and not enabled:
        return "the CPU is halted with no interrupt enabled"
    if (enabled and (cpu.IME or cpu.ei_delay)) or not in_rom(cpu.PC):
        return None
    if any(_shows_life(instruction) for _, instruction in walk(emulator.image, [emulator.address])):
        return None
    return "the CPU is in an endless loop with interrupts off"


def _shows_life(instruction: sm83.Instruction) -> bool:
    """Whether it may leave the loop, or belongs to a main loop that polls the hardware."""
    opcode, target = instruction.opcode, instruction.target
    pointers = {access.pointer for access in (opcode.read, opcode.write) if access}
    return (
        opcode.flow not in ("next", "jump")
        or instruction.code == EI
        or (target is not None and target // BANK_BYTES != instruction.address // BANK_BYTES)
        or bool(pointers & {"a8", "c"})
        or (opcode.length == 3 and instruction.operand >= IO.start)
    )
