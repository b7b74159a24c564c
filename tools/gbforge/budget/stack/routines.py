"""Follows each routine's instructions to learn its own stack use and what it calls.

Depths count bytes pushed since the routine was entered, its return address not included. Besides
the depth, the walk knows which registers and pushed words hold the return address or a constant,
because that is what tells `jp hl` as a return from `jp hl` as a call.
"""

from collections import Counter
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from gbforge.budget.stack.code import REGISTERS, Code
from gbforge.budget.stack.model import START
from gbforge.debuginfo.sm83 import CODES, OPCODES, Instruction

Value = int | None
RETURN_ADDRESS, HL_AT_ENTRY, STACK_PLUS = -1, -2, 1 << 40
"""Values other than constants. STACK_PLUS + n is the stack pointer at depth n."""
Registers = tuple[Value, ...]
NOTHING_KNOWN: Registers = (None,) * len(REGISTERS)
H, L = REGISTERS.index("h"), REGISTERS.index("l")
MOST_DEPTHS = 12
"""An instruction reached at more depths than this is in a loop that pushes."""
MOST_ARGUMENT_BYTES = 64
FAR_CALL_BYTES = 4

_NOBODY: frozenset[int] = frozenset()
_CHANGES = [tuple(REGISTERS.index(name) for name in opcode.changes) for opcode in OPCODES]
_PAIRS = {name: (REGISTERS.index(name[0]), REGISTERS.index(name[1])) for name in ("bc", "de", "hl")}
_MOVES = {
    CODES[f"ld {to}, {source}"]: REGISTERS.index(source) for to in "bcdehl" for source in "bcdehl"
}
_PUSHES = {CODES[f"push {name}"]: pair for name, pair in _PAIRS.items()}
_CONSTANTS = {CODES[f"ld {name}, n16"] for name in _PAIRS}
_ADD_HL_SP, _HL_FROM_SP, _SP_FROM_HL, _SET_SP, _SAVE_SP, _EI, _RETI = (
    CODES[text]
    for text in (
        *("add hl, sp", "ld hl, sp+e8", "ld sp, hl", "ld sp, n16", "ld [a16], sp", "ei", "reti"),
    )
)


class Call(NamedTuple):
    place: int
    target: int | None
    """None for a call through a pointer."""
    depth: int
    """The caller's bytes under the callee: 0 for a tail call."""


@dataclass
class Routine:
    entry: int
    peak: int = 0
    calls: set[Call] = field(default_factory=set)
    popped: int | None = None
    """The argument bytes that it removes on return. None if it never returns."""
    argument_reach: int = 0
    """How far above its return address it points into the stack."""
    forwards: int | None = None
    """For a trampoline: the depth at which it calls the address that it was given in HL."""
    enables_interrupts: bool = False
    ends_interrupt: bool = False
    trouble: str = ""
    """Why its stack use has no bound."""
    balanced: bool = True
    skips_return: bool = False
    """It leaves other than by its own return address."""
    depths: dict[int, int] = field(default_factory=dict)
    """By instruction."""
    branches: dict[int, set[int]] = field(default_factory=dict)
    """Where each instruction that changes the flow goes on within the routine."""
    far_calls: set[int] = field(default_factory=set)
    exits: set[int] = field(default_factory=set)

    def mentions(self, code: Code) -> list[int]:
        """The addresses in its instructions, other than those that it jumps to or calls."""
        operands = (place + 1 for place in self.depths.keys() - self.branches.keys())
        return [
            code.pointees[at] for at in operands if at in code.pointees and at not in self.depths
        ]


class _State(NamedTuple):
    depth: int
    registers: Registers
    words: frozenset[tuple[int, int]]
    """Pushed words that are known, as (depth after the push, value)."""
    table: int | None = None
    """The address that the code mentioned last, in case it is about to jump through it."""
    borrowed: bool = False
    """SP points somewhere other than the stack."""

    def pushed(self, count: int) -> "_State":
        depth, words = self.depth + count, self.words
        if count < 0:
            words = frozenset(word for word in words if word[0] <= depth)
        return _State(depth, self.registers, words, self.table, self.borrowed)

    def top(self) -> Value:
        return next((value for depth, value in self.words if depth == self.depth), None)


def _pair(registers: Registers, pair: tuple[int, int] = (H, L)) -> Value:
    return registers[pair[0]] if registers[pair[0]] == registers[pair[1]] else None


def _assign(registers: Registers, changed: tuple[int, ...], value: Value) -> Registers:
    values = list(registers)
    for index in changed:
        values[index] = value
    return tuple(values)


Asks = Generator[int, Routine | None, None]
"""Yields a callee's address and is sent its Routine, or None while that is still being walked."""


class _Walk:
    def __init__(self, code: Code, entry: int, guesses: dict[int, int]) -> None:
        self.code = code
        self.routine = Routine(entry)
        self.guesses = guesses
        self.unsure: dict[int, int] = {}
        """Calls whose callee may remove arguments, with the depth at each."""
        self._inlined: set[int] = set()
        """The return addresses of the calls that are followed in line."""
        self._saved_sp: int | None = None
        self._seen: dict[tuple[int, int, frozenset[int]], _State] = {}
        self._visits: Counter[tuple[int, frozenset[int]]] = Counter()
        start = _assign(NOTHING_KNOWN, (H, L), HL_AT_ENTRY)
        self._pending = [(entry, _State(0, start, frozenset({(0, RETURN_ADDRESS)})))]

    def run(self) -> Asks:
        while self._pending and not self.routine.trouble:
            address, arriving = self._pending.pop()
            if (state := self._join(address, arriving)) and (end := self._block(address, state)):
                yield from self._control(*end)

    def _callers(self, state: _State) -> frozenset[int]:
        """The inlined calls that are under way. Paths that differ in these stay apart."""
        held = (*state.registers, *(value for _, value in state.words))
        return frozenset(self._inlined.intersection(held))

    def _join(self, address: int, state: _State) -> _State | None:
        """What holds on every path to here, or None when that is nothing new."""
        callers = self._callers(state) if self._inlined else _NOBODY
        if known := self._seen.get((address, state.depth, callers)):
            registers = known.registers
            if registers != state.registers:
                both = zip(registers, state.registers, strict=True)
                registers = tuple(a if a == b else None for a, b in both)
            if registers == known.registers and known.words <= state.words:
                return None
            state = known._replace(registers=registers, words=known.words & state.words)
        else:
            self._visits[address, callers] += 1
            if self._visits[address, callers] > 1:
                self.routine.balanced = False
            if self._visits[address, callers] > MOST_DEPTHS:
                if state.depth > self.routine.depths[address]:
                    self.routine.trouble = "it pushes in a loop"
                return None
        self._seen[address, state.depth, callers] = state
        return state

    def _block(self, address: int, state: _State) -> tuple[Instruction, _State] | None:
        """Go on to the next instruction that changes the flow."""
        routine, references = self.routine, self.code.references
        for instruction in self.code.block(address):
            code, place, opcode = instruction.code, instruction.address, instruction.opcode
            routine.depths[place] = state.depth
            if opcode.flow != "next":
                return instruction, state
            registers = state.registers
            if opcode.length > 1 and place + 1 in references:
                state = _State(*state[:3], references[place + 1], state.borrowed)
            if code in _CONSTANTS:
                value = references.get(place + 1, instruction.operand)
                state = _State(state.depth, _assign(registers, _CHANGES[code], value), *state[2:])
                if value == self.code.MODE_TABLE:
                    state = state._replace(table=value)
            elif "sp" in opcode.text or opcode.pushes:
                if code == _SET_SP and instruction.operand == self.code.stack_top:
                    if routine.entry != START:
                        return None  # The program starts again, with an empty stack.
                    state = _State(0, registers, frozenset())
                else:
                    state = self._move_stack(instruction, state)
                routine.peak = max(routine.peak, state.depth)
            elif opcode.changes and registers is not NOTHING_KNOWN:
                moved = registers[_MOVES[code]] if code in _MOVES else None
                if moved is not None or any(registers[at] is not None for at in _CHANGES[code]):
                    registers = _assign(registers, _CHANGES[code], moved)
                    registers = NOTHING_KNOWN if registers == NOTHING_KNOWN else registers
                    state = _State(state.depth, registers, *state[2:])
            elif code == _EI:
                routine.enables_interrupts = True
        return None

    def _move_stack(self, instruction: Instruction, state: _State) -> _State:
        code, hl = instruction.code, _pair(state.registers)
        value: Value = None
        if code == _SAVE_SP:
            self._saved_sp = state.table
        elif code == _SET_SP:
            return state._replace(borrowed=True)
        elif code == _SP_FROM_HL:
            if hl is not None and hl > STACK_PLUS // 2:
                return state._replace(borrowed=False).pushed(hl - STACK_PLUS - state.depth)
            saved = self._saved_sp
            restored = state.borrowed and saved is not None and state.table in (saved, saved + 1)
            return state._replace(borrowed=not restored)
        elif state.borrowed:
            pass
        elif code == _HL_FROM_SP:
            value = STACK_PLUS + state.depth - instruction.operand
        elif code == _ADD_HL_SP:
            if hl is not None and 0 <= hl <= 0xFFFF:
                value = STACK_PLUS + state.depth - (hl - 0x10000 if hl & 0x8000 else hl)
        else:
            value = state.top()
            state = state.pushed(instruction.pushes)
            if code in _PUSHES and (word := _pair(state.registers, _PUSHES[code])) is not None:
                state = state._replace(words=state.words | {(state.depth, word)})
        if code in (_HL_FROM_SP, _ADD_HL_SP) and value is not None:
            self.routine.argument_reach = max(self.routine.argument_reach, STACK_PLUS - value - 1)
        if changed := _CHANGES[code]:
            return _State(state.depth, _assign(state.registers, changed, value), *state[2:])
        return state

    def _go(self, place: int, target: int, state: _State) -> None:
        self.routine.branches[place].add(target)
        self._pending.append((target, state))

    def _control(self, instruction: Instruction, state: _State) -> Asks:
        place, opcode = instruction.address, instruction.opcode
        self.routine.branches.setdefault(place, set())
        if opcode.conditional:
            self._go(place, instruction.end, state)
        if opcode.flow == "call":
            yield from self._call(instruction, state)
        elif opcode.flow == "jump":
            yield from self._jump(place, self.code.target(instruction), state)
        elif opcode.flow == "return":
            self.routine.ends_interrupt |= instruction.code == _RETI
            if state.borrowed:
                self._leave(place, 0)
            else:
                yield from self._jump_to_value(place, state.top(), state.pushed(-2))
        elif opcode.flow == "jump_hl":
            targets = self.code.jump_table(state.table, self.routine.entry)
            if targets and _pair(state.registers) is None:
                for target in targets:
                    yield from self._jump(place, target, state._replace(table=None))
            else:
                yield from self._jump_to_value(place, _pair(state.registers), state)

    def _leave(self, place: int, popped: int) -> None:
        routine = self.routine
        routine.skips_return |= popped < 0
        routine.balanced &= popped >= 0 and routine.popped in (None, popped)
        routine.popped = popped if routine.popped is None else min(routine.popped, popped)
        routine.exits.add(place)

    def _jump(self, place: int, target: int, state: _State) -> Asks:
        code, top = self.code, state.top()
        # Compiled code also makes calls by pushing the address to come back to.
        in_c = top is not None and (
            code.is_compiled(target) or code.is_compiled(self.routine.entry)
        )
        is_call = (in_c or top == RETURN_ADDRESS) and code.starts_routine(target, place)
        if is_call or not code.in_rom(target):
            yield from self._enter(place, target, state)
        else:
            self._go(place, target, state)

    def _jump_to_value(self, place: int, value: Value, state: _State) -> Asks:
        if value == RETURN_ADDRESS:
            self._leave(place, -state.depth - 2)
        elif value is not None and self.code.in_rom(value):
            yield from self._jump(place, value, state)
        elif state.depth < 0 and state.top() is None:
            # It has dropped its return address, as longjmp and `nowait_int_handler` do.
            self.routine.balanced, self.routine.skips_return = False, True
            self._leave(place, 0)
        else:
            yield from self._enter(place, value if value == HL_AT_ENTRY else None, state)

    def _call(self, instruction: Instruction, state: _State) -> Asks:
        place, back, target = instruction.address, instruction.end, self.code.target(instruction)
        if state.borrowed:
            if not self.code.is_crash_screen(place):
                self.routine.trouble = "it makes calls on a stack of its own"
            return
        if self.code.is_crash(instruction):
            return
        if target == self.code.inline_banked_call:
            # The callee's address and bank follow the call, and it runs under four more bytes.
            self.routine.calls.add(Call(place, self.code.references.get(back), state.depth + 6))
            yield self.code.references.get(back, target)
            self._go(place, back + 4, state._replace(registers=NOTHING_KNOWN))
            return
        state = state.pushed(2)
        self.routine.peak = max(self.routine.peak, state.depth)
        state = state._replace(words=state.words | {(state.depth, back)})
        if self.code.is_local_label(target):
            # A helper that juggles return addresses makes sense only together with its caller.
            helper = yield target
            if helper and (helper.skips_return or (_doubts(helper)[1] and self._callers(state))):
                self._inlined.add(back)
                self._go(place, target, state)
                return
        yield from self._enter(place, target, state)

    def _enter(self, place: int, target: Value, state: _State) -> Asks:
        """Run a callee, which returns to the address on top of the stack."""
        routine, depth = self.routine, state.depth
        popped: int | None = 0
        while target not in self.code.DMA_ROUTINE:
            callee = None
            if target == HL_AT_ENTRY:
                routine.forwards = max(depth, routine.forwards or 0)
                break
            if target is not None and target == self.code.far_call:
                # All FAR_CALLs share one variable, so each is taken as its caller's own call.
                routine.far_calls.add(place)
                routine.calls.add(Call(place, None, depth + FAR_CALL_BYTES))
                routine.peak = max(routine.peak, depth + 2 * FAR_CALL_BYTES)
                break
            if target is None or not self.code.in_rom(target):
                routine.calls.add(Call(place, None, depth))
            else:
                routine.calls.add(Call(place, target, depth))
                callee = yield target
            if depth == state.depth:
                if callee is None and state.top() != RETURN_ADDRESS:
                    self.unsure[place] = depth - 2
                popped = callee.popped if callee else self.guesses.get(place, 0)
            if callee is None or callee.forwards is None:
                break
            hl = _pair(state.registers)
            target, depth = None if hl == target else hl, depth + callee.forwards
        back = state.top()
        if popped is None:
            return
        after = _State(state.depth, NOTHING_KNOWN, state.words).pushed(-2 - popped)
        if back == RETURN_ADDRESS:
            self._leave(place, -after.depth - 2)
        elif back is not None and self.code.in_rom(back):
            self._go(place, back, after)
        else:
            routine.balanced, routine.skips_return = False, True
            self._leave(place, 0)


def _guesses(code: Code, first: _Walk) -> Iterator[dict[int, int]]:
    """How many argument bytes each unknown callee might remove, likeliest first."""
    likely = {place: code.arguments_pushed(place, first.routine.depths) for place in first.unsure}
    yield likely
    for count in range(min(*first.unsure.values(), MOST_ARGUMENT_BYTES), 0, -1):
        yield dict.fromkeys(first.unsure, count)
    for place, depth in first.unsure.items():
        for count in range(min(depth, MOST_ARGUMENT_BYTES), -1, -1):
            yield likely | {place: count}


def _doubts(routine: Routine) -> tuple[bool, int]:
    """A return that has popped the wrong word can pass for a tail call through a pointer."""
    tail_calls = sum(call.target is None and call.depth <= 0 for call in routine.calls)
    return not routine.balanced, tail_calls


def _walk_routine(code: Code, entry: int) -> Generator[int, Routine | None, Routine]:
    """A callee behind a pointer, or in a recursion, removes what makes the caller balance."""
    first = _Walk(code, entry, {})
    yield from first.run()
    best = first.routine
    if first.unsure:
        for guesses in _guesses(code, first):
            if not any(_doubts(best)):
                break
            walk = _Walk(code, entry, guesses)
            yield from walk.run()
            if walk.routine.balanced:
                best = min(best, walk.routine, key=_doubts)
        if code.is_compiled(entry) and not best.balanced:
            best.trouble = "its pushes and pops do not match"
    return best


class Routines(dict[int, Routine]):
    """Routines by entry. Looking one up walks it and everything that it calls directly."""

    def __init__(self, code: Code) -> None:
        super().__init__()
        self._code = code

    def __missing__(self, entry: int) -> Routine:
        # Generators stand in for recursion, since a game's calls may nest deeper than Python's.
        walks = {entry: _walk_routine(self._code, entry)}
        answer = None
        while walks:
            current = next(reversed(walks))
            try:
                callee = walks[current].send(answer)
            except StopIteration as finished:
                answer = self[current] = finished.value
                del walks[current]
                continue
            answer = self.get(callee)
            if answer is None and callee not in walks:
                walks[callee] = _walk_routine(self._code, callee)
        return self[entry]
