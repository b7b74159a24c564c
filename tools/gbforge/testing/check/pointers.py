"""The addresses that each instruction of a straight run of code can reach.

Most loads and stores in compiled C go to the stack or to a variable. Proving that spares them
a hook. Each 8-bit register is known as a range, from nothing at the start of the run.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gbforge.debuginfo.sm83 import HIGH_PAGE, Access, Instruction

Span = tuple[int, int]
"""The least and the greatest value."""

ANY_BYTE = (0, 0xFF)
ANY_ADDRESS = (0, 0xFFFF)
# Wherever the stack really is, it is ordinary RAM. Any inexact place in WRAM stands for it.
NEAR_THE_STACK = (0xCF00, 0xD0FF)
_REGISTERS = "abcdehl"


class Reach(NamedTuple):
    """An instruction and the addresses that it may read and write."""

    instruction: Instruction
    read: Span | None
    write: Span | None


def reaches(instructions: Iterable[Instruction]) -> Iterator[Reach]:
    """The reach of each of `instructions`, which run one after another."""
    known = _Registers()
    for instruction in instructions:
        opcode = instruction.opcode
        yield Reach(
            instruction, known.span(instruction, opcode.read), known.span(instruction, opcode.write)
        )
        if opcode.changes:
            known.run(instruction)


def _fitting(low: int, high: int, anything: Span) -> Span:
    """A sum, once the hardware has wrapped it round."""
    size = anything[1] + 1
    return (low % size, high % size) if low // size == high // size else anything


class _Registers:
    def __init__(self) -> None:
        self._bytes = dict.fromkeys(_REGISTERS, ANY_BYTE)

    def span(self, instruction: Instruction, access: Access | None) -> Span | None:
        if access is None:
            return None
        if (address := instruction.fixed_address(access)) is not None:
            return address, min(address + access.width - 1, 0xFFFF)
        if access.pointer == "c":
            low, high = self._bytes["c"]
            return HIGH_PAGE | low, HIGH_PAGE | high
        return self._pair(access.pointer)

    def run(self, instruction: Instruction) -> None:
        name, _, operands = instruction.opcode.text.partition(" ")
        first, _, second = operands.partition(", ")
        pair = self._pair_result(name, first, second, instruction.operand)
        byte = self._byte_result(name, first, second, instruction.operand)
        self._bytes.update(dict.fromkeys(instruction.opcode.changes, ANY_BYTE))
        if byte:
            self._bytes[first] = byte
        if pair:
            (high, low), (least, most) = pair
            self._bytes[high] = least >> 8, most >> 8
            self._bytes[low] = _fitting(least, most, ANY_BYTE)

    def _pair(self, name: str) -> Span:
        if name == "sp":
            return NEAR_THE_STACK
        high, low = self._bytes[name[0]], self._bytes[name[1]]
        return high[0] << 8 | low[0], high[1] << 8 | low[1]

    def _pair_result(
        self, name: str, first: str, second: str, operand: int
    ) -> tuple[tuple[str, str], Span] | None:
        if "[hl+]" in (first, second):
            name, first = "inc", "hl"
        elif "[hl-]" in (first, second):
            name, first = "dec", "hl"
        if first not in ("bc", "de", "hl"):
            return None
        registers = first[0], first[1]
        if second.startswith("sp"):
            # `add hl, sp` after a constant is how a large frame is addressed.
            low, high = self._pair("hl")
            return (registers, NEAR_THE_STACK) if name == "ld" or low == high else None
        if name == "ld":
            return registers, (operand, operand)
        if name == "pop":
            return None
        low, high = self._pair(first)
        step = self._pair(second) if name == "add" else (1, 1) if name == "inc" else (-1, -1)
        return registers, _fitting(low + step[0], high + step[1], ANY_ADDRESS)

    def _byte_result(self, name: str, first: str, second: str, operand: int) -> Span | None:
        if first not in self._bytes:
            return None
        low, high = self._bytes[first]
        least, most = (operand, operand) if second == "n8" else self._bytes.get(second, ANY_BYTE)
        match name:
            case "ld":
                return least, most
            case "add":
                return _fitting(low + least, high + most, ANY_BYTE)
            case "adc":
                return _fitting(low + least, high + most + 1, ANY_BYTE)
            case "inc":
                return _fitting(low + 1, high + 1, ANY_BYTE)
            case "dec":
                return _fitting(low - 1, high - 1, ANY_BYTE)
            case "and":
                return 0, min(high, most)
            case "xor" if second == "a":
                return 0, 0
            case "rl":
                return _fitting(2 * low, 2 * high + 1, ANY_BYTE)
        return None
