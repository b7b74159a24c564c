"""What the instruction that is about to run will do, given the CPU's registers."""

from typing import Any

from gbforge.debuginfo.sm83 import Instruction
from gbforge.testing.hardware import condition_holds


def is_taken(instruction: Instruction, registers: Any) -> bool:
    """Whether a jump, call or return will go."""
    return not instruction.opcode.conditional or condition_holds(instruction.code, registers.F)


def written_value(instruction: Instruction, registers: Any, old: int) -> int | None:
    """The byte that `instruction` will write over `old`; None if it writes two."""
    name, _, operands = instruction.opcode.text.partition(" ")
    if name.startswith("ld"):
        value = _loaded(operands.rpartition(", ")[2], instruction, registers)
    else:
        value = _changed(name, instruction, registers, old)
    return None if value is None else value & 0xFF


def _loaded(source: str, instruction: Instruction, registers: Any) -> int | None:
    return {
        "n8": instruction.operand,
        "a": registers.A,
        "b": registers.B,
        "c": registers.C,
        "d": registers.D,
        "e": registers.E,
        "h": registers.HL >> 8,
        "l": registers.HL,
    }.get(source)


def _changed(name: str, instruction: Instruction, registers: Any, old: int) -> int | None:
    carry = registers.F >> 4 & 1
    bit = 1 << (instruction.code >> 3 & 7)
    return {
        "inc": old + 1,
        "dec": old - 1,
        "res": old & ~bit,
        "set": old | bit,
        "rlc": old << 1 | old >> 7,
        "rrc": old >> 1 | old << 7,
        "rl": old << 1 | carry,
        "rr": old >> 1 | carry << 7,
        "sla": old << 1,
        "sra": old >> 1 | old & 0x80,
        "swap": old << 4 | old >> 4,
        "srl": old >> 1,
    }.get(name)
