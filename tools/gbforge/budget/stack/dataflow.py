"""Where the addresses that one routine handles come from and go to.

Each byte in a register or on the stack is described by the set of sources that it may be made
from: an address that the code mentions, an argument, a load or a call's result. A set is an
integer with one bit for each source.
"""

import heapq
from functools import cache, reduce
from operator import or_
from typing import Literal

from msgspec import Struct, field

from gbforge.budget.stack.code import Code
from gbforge.budget.stack.state import ADD_HL_SP, HL_FROM_SP, signed_word
from gbforge.budget.stack.walk import Routine
from gbforge.debuginfo.sm83 import CODES, OPCODES, Instruction

Source = tuple[Literal["address", "argument", "load", "result", "locals", "unknown"], int, int]
"""(address, which, 0), (argument, position, 0), (load, place, 0), (result, place, register),
(locals, 0, 0) for a pointer into the routine's own frame, or (unknown, 0, 0) for what is read at a
numeric address. An argument's position is a register's index, or STACK_ARGUMENT plus its offset."""
STACK_ARGUMENT = 100
REGISTERS = "abcdehl"
H, L = REGISTERS.index("h"), REGISTERS.index("l")
WRITTEN_BY_OTHERS = -1
"""The place of a load that stands for whatever is written through a pointer to the frame."""

_VARIADIC_BYTES = 12
_PAIRS = ("bc", "de", "hl")
_INDICES = {
    name: [REGISTERS.index(register) for register in name.removesuffix("f")]
    for name in (*REGISTERS, *_PAIRS, "af")
}
_MOVES = {"ld", "ldh"}
_ARITHMETIC = {"add", "adc", "sub", "sbc", "or", "and", "xor"}
_SET_HL = CODES["ld hl, n16"]
_HL_STEPS = {CODES["inc hl"]: 1, CODES["dec hl"]: -1} | {
    code: 1 if "+" in text else -1
    for text, code in CODES.items()
    if "[hl+]" in text or "[hl-]" in text
}


class Flows(Struct):
    """Blocks that fall into one another share instructions, so each visit adds to a place."""

    sources: list[Source] = field(default_factory=list)
    loads: dict[int, int] = field(default_factory=dict)
    """The pointer, by place."""
    stores: dict[int, tuple[int, int]] = field(default_factory=dict)
    """The pointer and the value, by place."""
    arguments: dict[int, dict[int, int]] = field(default_factory=dict)
    """By the call's place and then by position."""
    callees: dict[int, int] = field(default_factory=dict)
    """The address that each call or jump would take from HL, or a `ret` from the stack."""
    results: list[int] = field(default_factory=lambda: [0] * len(REGISTERS))
    locals: int = 0
    """Everything that the frame ever holds."""

    def members(self, mask: int) -> list[Source]:
        found = []
        while mask:
            lowest = mask & -mask
            found.append(self.sources[lowest.bit_length() - 1])
            mask ^= lowest
        return found


@cache
def _words(code: int) -> tuple[str, str, str]:
    """An instruction's name, its destination and its source, which is a lone operand too."""
    name, _, operands = OPCODES[code].text.partition(" ")
    destination, _, source = operands.rpartition(", ")
    return name, destination, source


def _either(first: list[int], second: list[int]) -> list[int]:
    return list(map(or_, first, second, strict=True))


def stack_argument_bytes(routine: Routine) -> int:
    """How much of its caller's stack a routine may read. A variadic one does not remove it."""
    if routine.popped or not routine.argument_reach:
        return routine.popped or 0
    return routine.argument_reach + _VARIADIC_BYTES


class _Trace:
    def __init__(self, code: Code, routine: Routine) -> None:
        self.code, self.routine, self.flows = code, routine, Flows()
        self._bits: dict[Source, int] = {}
        self._calls = {call.place for call in routine.calls}
        self.own_frame = self.bit(("locals", 0, 0))
        self.written_by_others = self.bit(("load", WRITTEN_BY_OTHERS, 0))
        self.registers = [self.bit(("argument", index, 0)) for index in range(len(REGISTERS))]
        self.slots: dict[int, int] = {}
        """By the depth at which the byte is on top."""
        self.slot: int | None = None
        """The slot that HL points at, when that is certain."""
        self.constant: int | None = None
        for offset in range(stack_argument_bytes(routine)):
            self.flows.locals |= self.bit(("argument", STACK_ARGUMENT + offset, 0))

    def bit(self, source: Source) -> int:
        if source not in self._bits:
            self._bits[source] = 1 << len(self.flows.sources)
            self.flows.sources.append(source)
        return self._bits[source]

    def read_slot(self, slot: int) -> int:
        found = self.slots.get(slot, 0) | self.written_by_others
        return found | self.bit(("argument", STACK_ARGUMENT - 2 - slot, 0)) if slot < -1 else found

    def write_slot(self, slot: int, value: int) -> None:
        self.slots[slot] = value
        self.flows.locals |= value

    def held_by(self, name: str) -> int:
        """What a register or a pair is made from."""
        found = 0
        for register in _INDICES.get(name, ()):
            found |= self.registers[register]
        return found

    def run(self) -> Flows:
        entry = self.routine.entry
        states = {entry: (self.registers, self.slots, self.slot)}
        pending = [entry]
        while pending:
            start = heapq.heappop(pending)
            registers, slots, self.slot = states[start]
            self.registers, self.slots = registers.copy(), slots.copy()
            *body, last = self.code.block(start)
            if last.address not in self.routine.depths:
                continue
            for instruction in body:
                self.step(instruction)
            self.control(last)
            for target in self.routine.branches.get(last.address, ()):
                depth = self.routine.depths.get(target, 0)
                slots = {slot: value for slot, value in self.slots.items() if slot <= depth}
                merged = self.registers, slots, self.slot
                if known := states.get(target):
                    merged = (
                        _either(known[0], self.registers),
                        slots | {at: value | slots.get(at, 0) for at, value in known[1].items()},
                        self.slot if self.slot == known[2] else None,
                    )
                if merged != known:
                    states[target] = merged
                    if target not in pending:
                        heapq.heappush(pending, target)
        return self.flows

    def control(self, instruction: Instruction) -> None:
        place, before = instruction.address, self.registers
        if place in self._calls or self.routine.forwards is not None:
            self.call(instruction)
        if place in self.routine.exits:
            self.flows.results = _either(self.flows.results, self.registers)
        if instruction.opcode.conditional and self.registers is not before:
            self.registers = _either(before, self.registers)

    def call(self, instruction: Instruction) -> None:
        place, flows = instruction.address, self.flows
        flows.callees[place] = flows.callees.get(place, 0) | self.callee(instruction)
        first = self.routine.depths[place] + instruction.pushes - 2
        slots = self.slots.items()
        stacked = ((STACK_ARGUMENT + first - at, value) for at, value in slots if at <= first)
        passed = flows.arguments.setdefault(place, {})
        for position, value in (*enumerate(self.registers), *stacked):
            passed[position] = passed.get(position, 0) | value
        self.registers = [self.bit(("result", place, index)) for index in range(len(REGISTERS))]
        self.slot = None

    def callee(self, instruction: Instruction) -> int:
        """What the address is made from, should this be a call through a pointer."""
        if instruction.address in self.routine.far_calls:
            variable = self.bit(("address", self.code.far_pointer, 0))
            stores = self.flows.stores.values()
            return reduce(or_, (value for pointer, value in stores if pointer & variable), 0)
        if instruction.opcode.flow == "return":
            depth = self.routine.depths[instruction.address]
            return self.read_slot(depth) | self.read_slot(depth - 1)
        if instruction.target is not None and not self.code.in_rom(self.code.target(instruction)):
            return 0
        return self.held_by("hl")

    def step(self, instruction: Instruction) -> None:
        code, opcode = instruction.code, instruction.opcode
        depth = self.routine.depths[instruction.address]
        name, destination, source = _words(code)
        slot = self.slot
        if code in _HL_STEPS:
            self.slot = None if slot is None else slot - _HL_STEPS[code]
        elif "h" in opcode.changes or "l" in opcode.changes:
            self.slot = None
        constant, self.constant = self.constant, instruction.operand if code == _SET_HL else None

        if code in (HL_FROM_SP, ADD_HL_SP):
            offset = instruction.operand if code == HL_FROM_SP else constant
            self.slot = None if offset is None else depth - signed_word(offset)
            self.registers[H] = self.registers[L] = self.own_frame
        elif name == "push":
            for index, register in enumerate(_INDICES[source]):
                self.write_slot(depth + 1 + index, self.registers[register])
        elif name == "pop":
            for index, register in enumerate(_INDICES[source]):
                self.registers[register] = self.read_slot(depth - 1 + index)
        elif name in _MOVES or name in _ARITHMETIC:
            value = self.move(instruction, source, slot)
            if source == "a" and name in ("xor", "sub", "sbc"):
                value = 0
            elif name in _ARITHMETIC:
                value |= self.held_by(destination)
            for register in _INDICES.get(destination, ()):
                self.registers[register] = value

    def move(self, instruction: Instruction, source: str, slot: int | None) -> int:
        """Note what an instruction reads or writes in memory, and return its source operand."""
        place, opcode = instruction.address, instruction.opcode
        mentioned = self.code.pointees.get(place + 1) if opcode.length > 1 else None
        immediate = 0 if mentioned is None else self.bit(("address", mentioned, 0))
        value = self.held_by(source) if source in _INDICES else immediate
        access = opcode.read or opcode.write
        if access is None:
            return value
        if access.pointer == "hl" and slot is not None:
            if opcode.read:
                return self.read_slot(slot)
            self.write_slot(slot, value)
            return value
        pointer = self.held_by(access.pointer) if access.pointer in _PAIRS else immediate
        if opcode.read:
            self.flows.loads[place] = self.flows.loads.get(place, 0) | pointer
            return self.bit(("load", place, 0) if pointer else ("unknown", 0, 0))
        pointers, values = self.flows.stores.get(place, (0, 0))
        self.flows.stores[place] = pointers | pointer, values | value
        return value


def trace(code: Code, routine: Routine) -> Flows:
    return _Trace(code, routine).run()
