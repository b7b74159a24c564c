"""Tells code from data by following jumps and calls."""

from collections.abc import Container, Iterable, Iterator

from gbforge.debuginfo import sm83
from gbforge.debuginfo.symbols import rom_offset
from gbforge.hardware import BANK_BYTES, ROM_END


def reachable(
    rom: bytes, starts: Iterable[int], known: Container[int] = ()
) -> dict[int, sm83.Instruction]:
    """The instructions that `starts` lead to, but not through pointers or into unknown banks."""
    return dict(walk(rom, starts, known))


def walk(
    rom: bytes, starts: Iterable[int], known: Container[int] = ()
) -> Iterator[tuple[int, sm83.Instruction]]:
    """`reachable`, an instruction at a time. It goes no further at a `known` address."""
    found: set[int] = set()
    pending = list(starts)
    while pending:
        address = pending.pop()
        if address in found or address in known or rom_offset(address) >= len(rom):
            continue
        instruction = sm83.decode(rom, rom_offset(address), address & 0xFFFF)
        found.add(address)
        yield address, instruction
        following = [] if instruction.target is None else [instruction.target]
        if instruction.opcode.conditional or instruction.opcode.flow in ("next", "call"):
            following.append(instruction.end)
        bank = address >> 16 or int(len(rom) <= ROM_END)
        for target in following:
            if target < BANK_BYTES:
                pending.append(target)
            elif target < ROM_END and bank:
                pending.append(bank << 16 | target)
