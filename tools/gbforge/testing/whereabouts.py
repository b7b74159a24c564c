"""Says where a console is in its program, for failure messages."""

from collections.abc import Iterator
from itertools import islice

from gbforge.debuginfo import sm83
from gbforge.debuginfo.info import DebugInfo, Function
from gbforge.debuginfo.symbols import rom_offset
from gbforge.hardware import ENTRY_POINT, ROM_END, VECTORS, WRAM
from gbforge.testing.emulator import Emulator
from gbforge.testing.subroutine import RETURN_ADDRESS

MAX_CALLERS = 6
_MAX_STACK_BYTES = 512
_CALL_BYTES = 3
_JP = b"\xc3"


def whereabouts(emulator: Emulator, debug: DebugInfo) -> str:
    address, stack = running_code(emulator)
    if address == ENTRY_POINT:
        return f"  frame {emulator.frame}, before the cartridge's first instruction"
    lines = [f"  frame {emulator.frame}, in {debug.describe(address)}"]
    for site, _ in islice(stacked_calls(emulator, debug, address, stack), MAX_CALLERS):
        lines.append(f"    called from {debug.describe(site)}")
    return "\n".join(lines)


def running_code(emulator: Emulator) -> tuple[int, int]:
    """The address and stack pointer; at the end of a frame, those that VBlank broke into."""
    address, stack = emulator.address, emulator.cpu.SP
    if address in VECTORS:
        return emulator.mapped(emulator.word(stack)), stack + 2
    return address, stack


def stacked_calls(
    emulator: Emulator, debug: DebugInfo, address: int, stack: int
) -> Iterator[tuple[int, int]]:
    """The calls that led to `address`, innermost first, each with where its return is stacked.

    SDCC keeps no frame pointer, so this takes each stacked word that follows a fitting `call`.
    """
    image = emulator.image
    current = debug.function_at(address)
    for at in range(stack, min(stack + _MAX_STACK_BYTES, WRAM.stop - 1) if stack in WRAM else 0):
        word = emulator.word(at)
        if word == RETURN_ADDRESS:
            return
        if not _CALL_BYTES <= word < ROM_END:
            continue
        site = emulator.mapped(word - _CALL_BYTES)
        call = sm83.decode(image, rom_offset(site), site & 0xFFFF)
        caller = debug.function_at(site)
        if call.opcode.flow != "call" or call.end != word or call.target is None or not caller:
            continue
        if _leads_to(image, debug.function_at(emulator.mapped(call.target)), current):
            current = caller
            yield site, at
            if caller.name == "main":
                return


def _leads_to(image: bytes, callee: Function | None, current: Function | None) -> bool:
    if not callee or not current or not callee.declaration or callee == current:
        return True
    tail_call = _JP + (current.start & 0xFFFF).to_bytes(2, "little")
    start = rom_offset(callee.start)
    return tail_call in image[start : start + callee.end - callee.start]
