"""What each instruction of the Game Boy's CPU does to time, control, the stack and memory.

`OPCODES` is built once from the bit patterns of the instruction set, so decoding is a look-up.
All cycles are M-cycles.
"""

from collections.abc import Iterator
from typing import Literal, Protocol

from msgspec import Struct
from msgspec.structs import replace

from gbforge.hardware import IO

Flow = Literal["next", "jump", "jump_hl", "call", "return", "illegal"]
Pointer = Literal["bc", "de", "hl", "sp", "c", "a8", "a16"]
"""Where an address comes from. `c` and `a8` are offsets from 0xFF00."""

PREFIX = 0xCB
HIGH_PAGE = IO.start


class Access(Struct, frozen=True, gc=False):
    """A read or write of data. Fetching the instruction itself is not one."""

    pointer: Pointer
    cycle: int
    """Cycles from the start of the instruction to the (first) access."""
    width: int = 1


class Opcode(Struct, frozen=True, gc=False):
    text: str
    """As RGBDS spells it, with n8, n16, a8, a16 and e8 for the operand."""
    length: int
    cycles: int
    """When its condition fails, or it has none."""
    taken_cycles: int
    """When its condition holds; otherwise the same as `cycles`."""
    flow: Flow = "next"
    """`rst` is a call, `reti` a return, and `halt` and `stop` go on to the next instruction."""
    conditional: bool = False
    pushes: int = 0
    """Bytes added to the stack (negative: removed) by push, pop, inc sp, dec sp, call and ret."""
    read: Access | None = None
    write: Access | None = None
    changes: str = ""
    """Which of the registers a, b, c, d, e, h and l it writes."""


class Registers(Protocol):
    """The CPU's registers, named as in PyBoy's `register_file`."""

    B: int
    C: int
    D: int
    E: int
    HL: int
    SP: int


class Instruction(Struct, frozen=True, gc=False):
    address: int
    code: int
    """The index into OPCODES: the first byte, or 0x100 plus the byte after a 0xCB."""
    opcode: Opcode
    operand: int
    """The immediate value, signed for e8; 0 when there is none."""
    target: int | None
    """Where a jump, call or rst goes."""

    @property
    def end(self) -> int:
        return self.address + self.opcode.length

    @property
    def pushes(self) -> int:
        """Like `Opcode.pushes`, and also for `add sp, e8`. Loading SP outright counts as 0."""
        return -self.operand if self.code == ADD_SP else self.opcode.pushes

    def fixed_address(self, access: Access) -> int | None:
        """The address of `access` when the instruction itself holds it."""
        if access.pointer == "a16":
            return self.operand
        return HIGH_PAGE | self.operand if access.pointer == "a8" else None

    def address_of(self, access: Access, registers: Registers) -> int:
        """The lowest address of `access`, given the registers just before the instruction."""
        match access.pointer:
            case "hl":
                return registers.HL
            case "de":
                return registers.D << 8 | registers.E
            case "bc":
                return registers.B << 8 | registers.C
            case "c":
                return HIGH_PAGE | registers.C
            case "sp":
                return (registers.SP - max(self.opcode.pushes, 0)) & 0xFFFF
            case "a8":
                return HIGH_PAGE | self.operand
            case "a16":
                return self.operand

    def __str__(self) -> str:
        text = self.opcode.text
        if self.target is not None:
            return text.replace("a16", f"${self.target:04X}").replace("e8", f"${self.target:04X}")
        for name, value in (
            ("n16", f"${self.operand:04X}"),
            ("a16", f"${self.operand:04X}"),
            ("n8", f"${self.operand:02X}"),
            ("a8", f"${HIGH_PAGE | self.operand:04X}"),
            ("+e8", f"{self.operand:+}"),
            ("e8", str(self.operand)),
        ):
            text = text.replace(name, value)
        return text


def _plain(
    text: str,
    length: int,
    cycles: int,
    changes: str = "",
    *,
    read: Pointer | None = None,
    write: Pointer | None = None,
) -> Opcode:
    """An instruction that goes on to the next. Its accesses to memory take its last cycles."""
    reading = Access(read, cycles - (2 if write else 1)) if read else None
    writing = Access(write, cycles - 1) if write else None
    return Opcode(text, length, cycles, cycles, read=reading, write=writing, changes=changes)


_OPERANDS = ("b", "c", "d", "e", "h", "l", "[hl]", "a")
_ARITHMETIC = ("add", "adc", "sub", "sbc", "and", "xor", "or", "cp")
_SHIFTS = ("rlc", "rrc", "rl", "rr", "sla", "sra", "swap", "srl")


def _reading(text: str, source: str, length: int, changes: str) -> Opcode:
    if source == "[hl]":
        return _plain(text, length, length + 1, changes, read="hl")
    return _plain(text, length, length, changes)


def _writing(text: str, destination: str, length: int) -> Opcode:
    if destination == "[hl]":
        return _plain(text, length, length + 1, write="hl")
    return _plain(text, length, length, destination)


def _modifying(text: str, operand: str, length: int) -> Opcode:
    if operand == "[hl]":
        return _plain(text, length, length + 2, read="hl", write="hl")
    return _plain(text, length, length, operand)


def _byte_operations() -> Iterator[tuple[int, Opcode]]:
    for row, first in enumerate(_OPERANDS):
        arithmetic = _ARITHMETIC[row]
        result = "" if arithmetic == "cp" else "a"
        yield 0x04 | row << 3, _modifying(f"inc {first}", first, 1)
        yield 0x05 | row << 3, _modifying(f"dec {first}", first, 1)
        yield 0x06 | row << 3, _writing(f"ld {first}, n8", first, 2)
        yield 0xC6 | row << 3, _plain(f"{arithmetic} a, n8", 2, 2, result)
        for column, second in enumerate(_OPERANDS):
            low = row << 3 | column
            load = f"ld {first}, {second}"
            if first != "[hl]":
                yield 0x40 | low, _reading(load, second, 1, first)
            elif second != "[hl]":
                yield 0x40 | low, _writing(load, first, 1)
            yield 0x80 | low, _reading(f"{arithmetic} a, {second}", second, 1, result)
            yield 0x100 | low, _modifying(f"{_SHIFTS[row]} {second}", second, 2)
            yield 0x140 | low, _reading(f"bit {row}, {second}", second, 2, "")
            yield 0x180 | low, _modifying(f"res {row}, {second}", second, 2)
            yield 0x1C0 | low, _modifying(f"set {row}, {second}", second, 2)
    for row, name in enumerate(("rlca", "rrca", "rla", "rra", "daa", "cpl", "scf", "ccf")):
        yield 0x07 | row << 3, _plain(name, 1, 1, "" if name.endswith("cf") else "a")


def _loads_of_a() -> Iterator[tuple[int, Opcode]]:
    forms: tuple[tuple[int, int, str, Pointer, int, str], ...] = (
        (0x02, 0x0A, "bc", "bc", 1, ""),
        (0x12, 0x1A, "de", "de", 1, ""),
        (0x22, 0x2A, "hl+", "hl", 1, "hl"),
        (0x32, 0x3A, "hl-", "hl", 1, "hl"),
        (0xE2, 0xF2, "c", "c", 1, ""),
        (0xE0, 0xF0, "a8", "a8", 2, ""),
        (0xEA, 0xFA, "a16", "a16", 3, ""),
    )
    for store, load, text, pointer, length, changes in forms:
        name = "ldh" if pointer in ("c", "a8") else "ld"
        yield store, _plain(f"{name} [{text}], a", length, length + 1, changes, write=pointer)
        yield load, _plain(f"{name} a, [{text}]", length, length + 1, "a" + changes, read=pointer)


def _word_operations() -> Iterator[tuple[int, Opcode]]:
    for row, pair in enumerate(("bc", "de", "hl", "sp")):
        changes, step = ("", 1) if pair == "sp" else (pair, 0)
        yield 0x01 | row << 4, _plain(f"ld {pair}, n16", 3, 3, changes)
        yield 0x03 | row << 4, replace(_plain(f"inc {pair}", 1, 2, changes), pushes=-step)
        yield 0x0B | row << 4, replace(_plain(f"dec {pair}", 1, 2, changes), pushes=step)
        yield 0x09 | row << 4, _plain(f"add hl, {pair}", 1, 2, "hl")
    for row, pair in enumerate(("bc", "de", "hl", "af")):
        pop = _plain(f"pop {pair}", 1, 3, pair.removesuffix("f"))
        push = _plain(f"push {pair}", 1, 4)
        yield 0xC1 | row << 4, replace(pop, pushes=-2, read=Access("sp", 1, 2))
        yield 0xC5 | row << 4, replace(push, pushes=2, write=Access("sp", 2, 2))
    yield 0x08, replace(_plain("ld [a16], sp", 3, 5), write=Access("a16", 3, 2))
    yield 0xE8, _plain("add sp, e8", 2, 4)
    yield 0xF8, _plain("ld hl, sp+e8", 2, 3, "hl")
    yield 0xF9, _plain("ld sp, hl", 1, 2)


def _control() -> Iterator[tuple[int, Opcode]]:
    call = Opcode("call a16", 3, 6, 6, "call", pushes=2, write=Access("sp", 4, 2))
    back = Opcode("ret", 1, 4, 4, "return", pushes=-2, read=Access("sp", 1, 2))
    yield 0x18, Opcode("jr e8", 2, 3, 3, "jump")
    yield 0xC3, Opcode("jp a16", 3, 4, 4, "jump")
    yield 0xE9, Opcode("jp hl", 1, 1, 1, "jump_hl")
    yield 0xCD, call
    yield 0xC9, back
    yield 0xD9, replace(back, text="reti")
    for row, flag in enumerate(("nz", "z", "nc", "c")):
        yield 0x20 | row << 3, Opcode(f"jr {flag}, e8", 2, 2, 3, "jump", True)
        yield 0xC2 | row << 3, Opcode(f"jp {flag}, a16", 3, 3, 4, "jump", True)
        yield 0xC4 | row << 3, replace(call, text=f"call {flag}, a16", cycles=3, conditional=True)
        yield (
            0xC0 | row << 3,
            Opcode(f"ret {flag}", 1, 2, 5, "return", True, -2, Access("sp", 2, 2)),
        )
    for vector in range(0, 0x40, 8):
        restart = Opcode(f"rst ${vector:02X}", 1, 4, 4, "call", pushes=2, write=Access("sp", 2, 2))
        yield 0xC7 | vector, restart
    for code, name in ((0x00, "nop"), (0x76, "halt"), (0xF3, "di"), (0xFB, "ei")):
        yield code, _plain(name, 1, 1)
    yield 0x10, _plain("stop", 2, 1)


_KNOWN = dict([*_byte_operations(), *_loads_of_a(), *_word_operations(), *_control()])
OPCODES = tuple(
    _KNOWN.get(code) or Opcode(f"db ${code:02X}", 1, 1, 1, "illegal") for code in range(0x200)
)
"""By first byte, and from 0x100 by the byte after a PREFIX. The entry at PREFIX is never used."""

CODES = {opcode.text: code for code, opcode in enumerate(OPCODES)}
"""The index into OPCODES of an instruction's text, such as "ld hl, n16"."""
ADD_SP = CODES["add sp, e8"]
_SIGNED = frozenset(code for text, code in CODES.items() if "e8" in text)


def decode(data: bytes, offset: int, address: int) -> Instruction:
    """The instruction at `data[offset]`, which the CPU sees at `address`.

    Bytes past the end of `data` read as 0xFF, like unused ROM.
    """
    first = data[offset] if offset < len(data) else 0xFF
    opcode = OPCODES[first]
    if opcode.length == 1 and first != PREFIX:
        restart = first & 0x38 if opcode.flow == "call" else None
        return Instruction(address, first, opcode, 0, restart)
    second = data[offset + 1] if offset + 1 < len(data) else 0xFF
    if first == PREFIX:
        return Instruction(address, 0x100 | second, OPCODES[0x100 | second], 0, None)
    if opcode.length == 3:
        third = data[offset + 2] if offset + 2 < len(data) else 0xFF
        operand = target = third << 8 | second
    else:
        operand = second - 256 if second > 127 and first in _SIGNED else second
        target = (address + 2 + operand) & 0xFFFF
    return Instruction(address, first, opcode, operand, None if opcode.flow == "next" else target)
