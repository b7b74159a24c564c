"""Mends a fault of SDCC 4.5's code generator.

To test a byte in A for equality with a global, it emits `ld hl, #global` and `sub a, (hl)` even
when A or HL is needed afterwards. So `if (value != last) last = value;` stores a wrong value.

The register allocator's own comments show where that happens. The peephole optimiser then builds
on the faulty code, past repair, so such a function is taken from a compile without it.
"""

import re
from collections.abc import Callable

ANNOTATING_FLAGS = ("--i-code-in-asm", "--fverbose-asm")
UNOPTIMISED_FLAG = "--no-peep"

_FUNCTION_START = re.compile(r"^(?=; Function )", re.MULTILINE)
_ANNOTATION = re.compile(r"^;(?:ic:|\t).*\n", re.MULTILINE)
# A comparison's intermediate code, and all that follows up to the next such line.
_EQUALITY = re.compile(r"^;ic:\d+: \t(.*?) = (.* == .*)\n((?:(?!;ic:).*\n)*)", re.MULTILINE)
_LIVE_RANGE = re.compile(r" lr(\d+):(\d+) ")
_SUBTRACTION = re.compile(r"^(\tld\thl, .*\n)?\tsub\ta, \(hl\)\n", re.MULTILINE)


def _is_faulty(equality: re.Match[str]) -> bool:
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


def _mended(equality: re.Match[str]) -> str:
    return _SUBTRACTION.sub(_harmless, equality[0]) if _is_faulty(equality) else equality[0]


def repaired(assembly: str, unoptimised: Callable[[], str]) -> str:
    """Correct assembly without annotations. `unoptimised` is called only if there is a fault."""
    functions = _FUNCTION_START.split(assembly)
    faulty = [
        index
        for index, text in enumerate(functions)
        if any(map(_is_faulty, _EQUALITY.finditer(text)))
    ]
    plain = _FUNCTION_START.split(unoptimised()) if faulty else []
    for index in faulty:
        mended = _EQUALITY.sub(_mended, plain[index])
        # A compiler without the fault leaves nothing to mend, and its faster code stays.
        if mended != plain[index]:
            functions[index] = mended
    return _ANNOTATION.sub("", "".join(functions))
