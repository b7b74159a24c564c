"""What is known of the registers and the stack at one instruction.

Depths count bytes pushed since the routine was entered, its return address not included. Besides
the depth, a state knows which registers and pushed words hold the return address or a constant,
because that is what tells `jp hl` as a return from `jp hl` as a call.
"""

from msgspec import Struct
from msgspec.structs import replace

from gbforge.debuginfo.sm83 import CODES, OPCODES, Instruction

RETURN_ADDRESS, HL_AT_ENTRY, STACK_PLUS = -1, -2, 1 << 40
"""Values other than constants. STACK_PLUS + n is the stack pointer at depth n."""

ADD_HL_SP, HL_FROM_SP = CODES["add hl, sp"], CODES["ld hl, sp+e8"]
SET_SP, SAVE_SP = CODES["ld sp, n16"], CODES["ld [a16], sp"]
USES_SP = frozenset(code for code, it in enumerate(OPCODES) if it.pushes or "sp" in it.text)
_SP_FROM_HL = CODES["ld sp, hl"]
_PUSHED_PAIRS = {CODES[f"push {pair}"]: pair for pair in ("bc", "de", "hl")}
_POPPED_PAIRS = {CODES[f"pop {pair}"]: pair for pair in ("bc", "de", "hl")}
_MOVED_FROM = {CODES[f"ld {to}, {source}"]: source for to in "bcdehl" for source in "bcdehl"}


class State(Struct, frozen=True, gc=False):
    """States share their dictionaries, so none is ever changed in place."""

    depth: int
    registers: dict[str, int]
    """Each half of a pair holds the pair's whole value. A is not followed."""
    words: dict[int, int]
    """Pushed words, by the depth after the push."""
    table: int | None = None
    """The address that the code mentioned last, in case it is about to jump through it."""
    borrowed: bool = False
    """SP points somewhere other than the stack."""

    def top(self) -> int | None:
        return self.words.get(self.depth)

    def pair(self, name: str) -> int | None:
        value = self.registers.get(name[0])
        return value if value == self.registers.get(name[1]) else None

    def pushed(self, count: int, word: int | None = None) -> State:
        """With `count` more bytes on the stack, and `word` on top if that is known."""
        depth, words = self.depth + count, self.words
        if count < 0:
            words = {at: value for at, value in words.items() if at <= depth}
        if word is not None:
            words = words | {depth: word}
        return State(depth, self.registers, words, self.table, self.borrowed)

    def assigned(self, names: str, value: int | None) -> State:
        if value is None and self.registers.keys().isdisjoint(names):
            return self
        registers = self.registers.copy()
        for name in names:
            if value is None:
                registers.pop(name, None)
            else:
                registers[name] = value
        return State(self.depth, registers, self.words, self.table, self.borrowed)

    def joined(self, other: State) -> State | None:
        """What this state has in common with `other`, or None when that is all of it."""
        registers, words = self.registers.items(), self.words.items()
        if registers <= other.registers.items() and words <= other.words.items():
            return None
        return replace(
            self,
            registers=dict(registers & other.registers.items()),
            words=dict(words & other.words.items()),
        )

    def after_arithmetic(self, instruction: Instruction) -> State:
        """A value survives only a move from one register to another."""
        moved = self.registers.get(_MOVED_FROM.get(instruction.code, ""))
        return self.assigned(instruction.opcode.changes, moved)

    def after_use_of_sp(self, instruction: Instruction, saved_sp: int | None) -> State:
        """`saved_sp` is the variable in which the routine has put SP aside."""
        code = instruction.code
        if code == SET_SP:
            return replace(self, borrowed=True)
        if code == _SP_FROM_HL:
            return self._with_sp_from_hl(saved_sp)
        if self.borrowed:
            return self.assigned(instruction.opcode.changes, None)
        if code == HL_FROM_SP:
            return self.assigned("hl", STACK_PLUS + self.depth - instruction.operand)
        if code == ADD_HL_SP:
            hl = self.pair("hl")
            if hl is None or not 0 <= hl <= 0xFFFF:
                return self.assigned("hl", None)
            return self.assigned("hl", STACK_PLUS + self.depth - signed_word(hl))
        if code in _PUSHED_PAIRS:
            return self.pushed(2, self.pair(_PUSHED_PAIRS[code]))
        if code in _POPPED_PAIRS:
            return self.assigned(_POPPED_PAIRS[code], self.top()).pushed(-2)
        return self.pushed(instruction.pushes)

    def _with_sp_from_hl(self, saved_sp: int | None) -> State:
        hl = self.pair("hl")
        if hl is not None and hl > STACK_PLUS // 2:
            return replace(self, borrowed=False).pushed(hl - STACK_PLUS - self.depth)
        restored = saved_sp is not None and self.table in (saved_sp, saved_sp + 1)
        return replace(self, borrowed=not (self.borrowed and restored))


AT_ENTRY = State(0, dict.fromkeys("hl", HL_AT_ENTRY), {0: RETURN_ADDRESS})


def signed_word(value: int) -> int:
    return (value + 0x8000) % 0x10000 - 0x8000
