"""Mends two faults of SDCC 4.5's code generator.

1. To test a byte in A for equality with a global, it emits `ld hl, #global` and `sub a, (hl)` even
   when A or HL is needed afterwards. So `if (value != last) last = value;` stores a wrong value.
2. After storing several bytes at a numeric address, it believes that HL still holds that address.
   So `*(uint16_t *)0xA000 = score;` sends the next access to a numeric address astray.

The compiler's own comments show where these happen. The peephole optimiser then builds on the
faulty code, past repair, so such a function is taken from a compile without it.
"""

import functools
import re
from collections.abc import Callable

ANNOTATING_FLAGS = ("--i-code-in-asm", "--fverbose-asm")
UNOPTIMISED_FLAG = "--no-peep"

_FUNCTION_START = re.compile(r"^(?=; Function )", re.MULTILINE)
_ANNOTATION = re.compile(r"^;(?:ic:|\t).*\n", re.MULTILINE)
# A line of intermediate code is followed by its assembly, up to the next such line.
_CODE = r"\n((?:(?!;ic:).*\n)*)"
_EQUALITY = re.compile(rf"^;ic:\d+: \t(.*?) = (.* == .*){_CODE}", re.MULTILINE)
_WIDE_STORE = re.compile(
    rf"^;ic:\d+: \t0x\w+ \{{(?![\w-]*char generic\* literal\}}).* := .*{_CODE}", re.MULTILINE
)
_LIVE_RANGE = re.compile(r" lr(\d+):(\d+) ")
_SUBTRACTION = re.compile(r"^(\tld\thl, .*\n)?\tsub\ta, \(hl\)\n", re.MULTILINE)
_STORE_THEN_LOAD = """\
unsigned probe(void) { *(volatile unsigned *)0xA000 = 0x1234; return *(volatile unsigned *)0xA000; }
"""


def _destroys_a_register(equality: re.Match[str]) -> bool:
    result, operands, code = equality.groups()
    left, _, right = operands.partition(" == ")
    for in_a, other in ((left, right), (right, left)):
        if in_a.rstrip().endswith("[a ]") and other.startswith("_"):
            now, lifetime = _LIVE_RANGE.search(result), _LIVE_RANGE.search(in_a)
            a_is_needed = not (now and lifetime and 0 < int(lifetime[2]) <= int(now[1]))
            # A variable on the stack is compared properly, and no instruction names it.
            named = rf"^\t.*\b{re.escape(other.split()[0])}\b"
            if (a_is_needed or "hl_dead 0" in code) and re.search(named, equality.string, re.M):
                return True
    return False


def _harmless(subtraction: re.Match[str]) -> str:
    load = subtraction[1]
    return f"\tpush\thl\n{load}\tcp\ta, (hl)\n\tpop\thl\n" if load else "\tcp\ta, (hl)\n"


def _with_registers_kept(equality: re.Match[str]) -> str:
    return (
        _SUBTRACTION.sub(_harmless, equality[0]) if _destroys_a_register(equality) else equality[0]
    )


def _with_hl_restored(store: re.Match[str]) -> str:
    code = store[1]
    if "\tld\t(hl), " not in code or "\tpop\thl\n" in code:
        return store[0]
    steps = code.count("\tinc\thl\n")
    # What follows the last store belongs to the next line of C.
    end = store[0].index("\n", store[0].rindex("\tld\t(hl), ")) + 1
    return store[0][:end] + "\tdec\thl\n" * steps + store[0][end:]


def repaired(assembly: str, unoptimised: Callable[[str | None], str]) -> str:
    """Correct assembly without annotations.

    `unoptimised` compiles the given C, or with None the same source again. It is called only for a
    file that may have a fault.
    """

    @functools.cache
    def loses_track_of_hl() -> bool:
        # Restoring HL would itself be a fault under a compiler that has followed it.
        after_store = unoptimised(_STORE_THEN_LOAD).partition("#0x12\n")[2]
        return not re.search(r"\tdec\thl|\tld\th?l, #", after_store)

    functions = _FUNCTION_START.split(assembly)
    suspects = [
        index
        for index, text in enumerate(functions)
        if any(map(_destroys_a_register, _EQUALITY.finditer(text))) or _WIDE_STORE.search(text)
    ]
    plain = _FUNCTION_START.split(unoptimised(None)) if suspects else []
    for index in suspects:
        mended = _EQUALITY.sub(_with_registers_kept, plain[index])
        if _WIDE_STORE.search(mended) and loses_track_of_hl():
            mended = _WIDE_STORE.sub(_with_hl_restored, mended)
        # A compiler without the faults leaves nothing to mend, and its faster code stays.
        if mended != plain[index]:
            functions[index] = mended
    return _ANNOTATION.sub("", "".join(functions))
