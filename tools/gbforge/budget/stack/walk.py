"""Follows one routine's instructions to learn its own stack use and what it calls."""

from collections.abc import Generator

from msgspec import Struct, field
from msgspec.structs import replace

from gbforge.budget.stack.code import Code
from gbforge.budget.stack.state import (
    ADD_HL_SP,
    AT_ENTRY,
    HL_AT_ENTRY,
    HL_FROM_SP,
    RETURN_ADDRESS,
    SAVE_SP,
    SET_SP,
    STACK_PLUS,
    USES_SP,
    State,
)
from gbforge.debuginfo.sm83 import CODES, Instruction
from gbforge.hardware import ENTRY_POINT

MOST_DEPTHS = 12
"""An instruction reached at more depths than this is in a loop that pushes."""
BANKED_CALL_BYTES = 4
"""What a trampoline keeps between a banked function's return address and its arguments."""

_NOBODY: frozenset[int] = frozenset()
_LOADS_A_PAIR = {CODES[f"ld {pair}, n16"] for pair in ("bc", "de", "hl")}
_EI, _RETI = CODES["ei"], CODES["reti"]


class Call(Struct, frozen=True, gc=False):
    place: int
    target: int | None
    """None for a call through a pointer."""
    depth: int
    """The caller's bytes under the callee: 0 for a tail call."""


class Routine(Struct):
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
    mentions: set[int] = field(default_factory=set)
    """The addresses in its instructions, other than those that it jumps to or calls."""
    far_calls: set[int] = field(default_factory=set)
    exits: set[int] = field(default_factory=set)

    def addresses_taken(self) -> set[int]:
        """A banked call mentions its callee too, and that is left out."""
        return self.mentions - {call.target for call in self.calls}

    @property
    def doubtful_returns(self) -> int:
        """A return that has popped the wrong word can pass for a tail call through a pointer."""
        return sum(call.target is None and call.depth <= 0 for call in self.calls)


Asks = Generator[int, Routine | None]
"""Yields a callee's address and is sent its Routine, or None while that is still being walked."""


class Walk:
    def __init__(self, code: Code, entry: int, guesses: dict[int, int]) -> None:
        """`guesses` are the argument bytes that unknown callees remove, by the call's place."""
        self.routine = Routine(entry)
        self.unsure: dict[int, int] = {}
        """Calls whose callee may remove arguments, with the depth at each."""
        self._code = code
        self._guesses = guesses
        self._inlined: set[int] = set()
        """The return addresses of the calls that are followed in line."""
        self._saved_sp: int | None = None
        self._seen: dict[tuple[int, frozenset[int]], dict[int, State]] = {}
        """By address and `_callers`, and then by depth."""
        self._pending = [(entry, AT_ENTRY)]

    def run(self) -> Asks:
        while self._pending and not self.routine.trouble:
            address, arriving = self._pending.pop()
            if (state := self._join(address, arriving)) and (end := self._block(address, state)):
                yield from self._control(*end)

    def _callers(self, state: State) -> frozenset[int]:
        """The inlined calls that are under way. Paths that differ in these stay apart."""
        held = (*state.registers.values(), *state.words.values())
        return frozenset(self._inlined.intersection(held))

    def _join(self, address: int, state: State) -> State | None:
        """What holds on every path to here, or None when that is nothing new."""
        callers = self._callers(state) if self._inlined else _NOBODY
        by_depth = self._seen.setdefault((address, callers), {})
        if known := by_depth.get(state.depth):
            if (common := known.joined(state)) is None:
                return None
            state = common
        elif by_depth:
            self.routine.balanced = False
            if len(by_depth) >= MOST_DEPTHS:
                if state.depth > self.routine.depths[address]:
                    self.routine.trouble = "it pushes in a loop"
                return None
        by_depth[state.depth] = state
        return state

    def _block(self, address: int, state: State) -> tuple[Instruction, State] | None:
        """Go on to the next instruction that changes the flow."""
        routine, references = self.routine, self._code.references
        for instruction in self._code.block(address):
            code, place, opcode = instruction.code, instruction.address, instruction.opcode
            routine.depths[place] = state.depth
            if opcode.flow != "next":
                return instruction, state
            if opcode.length > 1 and place + 1 in references:
                routine.mentions.add(self._code.pointees[place + 1])
                state = replace(state, table=references[place + 1])
            if code in USES_SP:
                if code != SET_SP or instruction.operand != self._code.stack_top:
                    state = self._use_sp(instruction, state)
                elif routine.entry == ENTRY_POINT:
                    state = State(0, state.registers, {})
                else:
                    break  # The program starts again, with an empty stack.
            elif code in _LOADS_A_PAIR:
                value = references.get(place + 1, instruction.operand)
                state = state.assigned(opcode.changes, value)
                if value == Code.MODE_TABLE:
                    state = replace(state, table=value)
            elif state.registers and opcode.changes and opcode.changes != "a":
                state = state.after_arithmetic(instruction)
            elif code == _EI:
                routine.enables_interrupts = True
        return None

    def _use_sp(self, instruction: Instruction, state: State) -> State:
        routine = self.routine
        if instruction.code == SAVE_SP:
            self._saved_sp = state.table
        state = state.after_use_of_sp(instruction, self._saved_sp)
        routine.peak = max(routine.peak, state.depth)
        if instruction.code in (HL_FROM_SP, ADD_HL_SP) and (hl := state.pair("hl")):
            routine.argument_reach = max(routine.argument_reach, STACK_PLUS - hl - 1)
        return state

    def _go(self, place: int, target: int, state: State) -> None:
        self.routine.branches[place].add(target)
        self._pending.append((target, state))

    def _control(self, instruction: Instruction, state: State) -> Asks:
        place, opcode = instruction.address, instruction.opcode
        self.routine.branches.setdefault(place, set())
        if opcode.conditional:
            self._go(place, instruction.end, state)
        if opcode.flow == "call":
            yield from self._call(instruction, state)
        elif opcode.flow == "jump":
            yield from self._jump(place, self._code.target(instruction), state)
        elif opcode.flow == "return":
            self.routine.ends_interrupt |= instruction.code == _RETI
            if state.borrowed:
                self._leave(place, 0)
            else:
                yield from self._jump_to_value(place, state.top(), state.pushed(-2))
        elif opcode.flow == "jump_hl":
            hl = state.pair("hl")
            if hl is None and (cases := self._code.jump_table(state.table, self.routine.entry)):
                for target in cases:
                    yield from self._jump(place, target, replace(state, table=None))
            else:
                yield from self._jump_to_value(place, hl, state)

    def _leave(self, place: int, popped: int) -> None:
        routine = self.routine
        routine.skips_return |= popped < 0
        routine.balanced &= popped >= 0 and routine.popped in (None, popped)
        routine.popped = popped if routine.popped is None else min(routine.popped, popped)
        routine.exits.add(place)

    def _leave_without_return_address(self, place: int) -> None:
        self.routine.balanced, self.routine.skips_return = False, True
        self._leave(place, 0)

    def _jump(self, place: int, target: int, state: State) -> Asks:
        if target == self._code.long_jump:
            return
        if self._is_call(place, target, state.top()) or not self._code.in_rom(target):
            yield from self._enter(place, target, state)
        else:
            self._go(place, target, state)

    def _is_call(self, jump: int, target: int, top: int | None) -> bool:
        """A tail call, or compiled code that has pushed the address to come back to."""
        code = self._code
        if top is None or not code.starts_routine(target, jump):
            return False
        in_c = code.is_compiled(target) or code.is_compiled(self.routine.entry)
        return in_c or top == RETURN_ADDRESS

    def _jump_to_value(self, place: int, value: int | None, state: State) -> Asks:
        if value == RETURN_ADDRESS:
            self._leave(place, -state.depth - 2)
        elif value is not None and self._code.in_rom(value):
            yield from self._jump(place, value, state)
        elif state.depth < 0 and state.top() is None:
            # As `nowait_int_handler` does.
            self._leave_without_return_address(place)
        else:
            yield from self._enter(place, value if value == HL_AT_ENTRY else None, state)

    def _call(self, instruction: Instruction, state: State) -> Asks:
        code, routine = self._code, self.routine
        place, back, target = instruction.address, instruction.end, code.target(instruction)
        if state.borrowed:
            if not code.is_crash_screen(place):
                routine.trouble = "it makes calls on a stack of its own"
            return
        if code.is_crash(instruction):
            return
        if target == code.inline_banked_call:
            # The callee's address and bank follow the call, as two words.
            callee = code.references.get(back)
            routine.calls.add(Call(place, callee, state.depth + 2 + BANKED_CALL_BYTES))
            yield target if callee is None else callee
            self._go(place, back + 4, replace(state, registers={}))
            return
        state = state.pushed(2, back)
        routine.peak = max(routine.peak, state.depth)
        if target == code.long_jump:
            return
        if code.is_local_label(target):
            helper = yield target
            if helper and self._juggles_return_addresses(helper, state):
                self._inlined.add(back)
                self._go(place, target, state)
                return
        yield from self._enter(place, target, state)

    def _juggles_return_addresses(self, helper: Routine, state: State) -> bool:
        """Such a helper makes sense only together with its caller."""
        return helper.skips_return or bool(helper.doubtful_returns and self._callers(state))

    def _enter(self, place: int, target: int | None, state: State) -> Asks:
        """Run a callee, and whatever it forwards to, and go on where it returns."""
        routine, depth = self.routine, state.depth
        popped: int | None = 0
        while target not in Code.DMA_ROUTINE:
            callee = None
            if target == HL_AT_ENTRY:
                routine.forwards = max(depth, routine.forwards or 0)
                break
            if target is not None and target == self._code.far_call:
                # All FAR_CALLs share one variable, so each is taken as its caller's own call.
                routine.far_calls.add(place)
                routine.calls.add(Call(place, None, depth + BANKED_CALL_BYTES))
                routine.peak = max(routine.peak, depth + 2 * BANKED_CALL_BYTES)
                break
            if target is None or not self._code.in_rom(target):
                routine.calls.add(Call(place, None, depth))
            else:
                routine.calls.add(Call(place, target, depth))
                callee = yield target
            if depth == state.depth:
                if callee is None and state.top() != RETURN_ADDRESS:
                    self.unsure[place] = depth - 2
                popped = callee.popped if callee else self._guesses.get(place, 0)
            if callee is None or callee.forwards is None:
                break
            hl = state.pair("hl")
            target, depth = None if hl == target else hl, depth + callee.forwards
        if popped is not None:
            self._resume(place, state, popped)

    def _resume(self, place: int, state: State, popped: int) -> None:
        """A callee returns to the address on top of the stack."""
        back = state.top()
        after = State(state.depth, {}, state.words).pushed(-2 - popped)
        if back == RETURN_ADDRESS:
            self._leave(place, -after.depth - 2)
        elif back is not None and self._code.in_rom(back):
            self._go(place, back, after)
        else:
            self._leave_without_return_address(place)
