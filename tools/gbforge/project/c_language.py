"""What generated C allows: its names and its integer types."""

import re
from collections.abc import Sequence
from pathlib import Path

from gbforge.errors import ForgeError

C_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]{0,63}\Z")
C_NAME_ADVICE = "use up to 64 letters, digits and _, starting with a letter: it becomes a name in C"
C_KEYWORDS = frozenset(
    """alignas alignof auto bool break case char const constexpr continue default do double else
    enum extern false float for goto if inline int long nullptr register restrict return short
    signed sizeof static struct switch true typedef typeof union unsigned void volatile while
    """.split()  # noqa: SIM905
)
INTEGER_RANGES = {
    "uint8_t": range(2**8),
    "int8_t": range(-(2**7), 2**7),
    "uint16_t": range(2**16),
    "int16_t": range(-(2**15), 2**15),
    "uint32_t": range(2**32),
    "int32_t": range(-(2**31), 2**31),
}


def check_c_names(names: list[str], what: str) -> None:
    """Names become struct members and capitalised macros, so case alone cannot tell two apart."""
    seen = set()
    for name in names:
        if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", name):
            raise ValueError(
                f"the {what} '{name}' is not a C name: use letters, digits and _, a letter first"
            )
        if name.upper() in seen:
            raise ValueError(f"the {what} '{name}' is given twice")
        seen.add(name.upper())


def c_name(text: str) -> str:
    """`text` as a part of a C identifier."""
    return re.sub(r"[^0-9A-Za-z_]+", "_", text.strip())


def c_names(texts: Sequence[str], what: str, path: Path | None) -> list[str]:
    """`c_name` of each text, refusing two that C could not tell apart."""
    owners: dict[str, str] = {}
    for text in texts:
        if (name := c_name(text)) in owners:
            raise ForgeError(
                f"the {what} {owners[name]!r} and {text!r} would both be '{name}' in C",
                path=path,
                fix="give them names that differ in ASCII letters or digits",
            )
        owners[name] = text
    return list(owners)
