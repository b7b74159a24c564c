"""Enum members and numeric macros, which the .cdb does not hold, worked out from the source."""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

from gbforge.debuginfo.info import UnknownNameError
from gbforge.errors import suggest

_TOKEN = re.compile(r"'(?:\\.[^']*|[^'])'|\w+|<<|>>|[<>=!]=|&&|\|\||\S")
_MACRO = re.compile(r"^[ \t]*#[ \t]*define[ \t]+(\w+)[ \t]+(\S.*)", re.MULTILINE)
_ENUM = re.compile(r"\benum\b\s*\w*\s*(?::[\w\s]{1,40})?\{([^{}]*)\}")
_NUMBER = re.compile(r"(0x[0-9a-f]+|0b[01]+|0[0-7]*|[1-9][0-9]{0,19})[ul]*", re.IGNORECASE)
_CAST = re.compile(r"(u?)int(8|16|32)_t")
_ESCAPES = {"n": 10, "t": 9, "r": 13, "0": 0, "\\": 92, "'": 39, '"': 34}


def _quotient(left: int, right: int) -> int:
    return abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)


def _shift(left: int, right: int) -> int:
    if right > 63:
        raise ValueError
    return left << right


_LEVELS: list[dict[str, Callable[[int, int], int]]] = [
    {"||": lambda left, right: bool(left or right)},
    {"&&": lambda left, right: bool(left and right)},
    {"|": operator.or_},
    {"^": operator.xor},
    {"&": operator.and_},
    {"==": operator.eq, "!=": operator.ne},
    {"<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge},
    {"<<": _shift, ">>": operator.rshift},
    {"+": operator.add, "-": operator.sub},
    {"*": operator.mul, "/": _quotient, "%": lambda a, b: a - b * _quotient(a, b)},
]
_BINARY = {text: (rank, act) for rank, level in enumerate(_LEVELS) for text, act in level.items()}
_UNARY: dict[str, Callable[[int], int]] = {
    "-": operator.neg,
    "+": operator.pos,
    "~": operator.invert,
    "!": operator.not_,
}


def evaluate(text: str, value_of: Callable[[str], int]) -> int:
    """The value of an integer constant expression. Anything else raises ValueError."""
    tokens = ["", *reversed(_TOKEN.findall(text))]

    def expect(token: str) -> None:
        if tokens.pop() != token:
            raise ValueError

    def conditional() -> int:
        value = binary(0)
        if tokens[-1] != "?":
            return value
        expect("?")
        if_true = conditional()
        expect(":")
        if_false = conditional()
        return if_true if value else if_false

    def binary(lowest: int) -> int:
        value = operand()
        while tokens[-1] in _BINARY and _BINARY[tokens[-1]][0] >= lowest:
            rank, act = _BINARY[tokens.pop()]
            value = int(act(value, binary(rank + 1)))
            if value.bit_length() > 64:
                raise ValueError
        return value

    def operand() -> int:
        token = tokens.pop()
        if token in _UNARY:
            return int(_UNARY[token](operand()))
        if token == "(":
            if cast := _CAST.fullmatch(tokens[-1]):
                tokens.pop()
                expect(")")
                half = 0 if cast[1] else 1 << int(cast[2]) - 1
                return (operand() + half) % (1 << int(cast[2])) - half
            value = conditional()
            expect(")")
            return value
        if number := _NUMBER.fullmatch(token):
            return int(number[1], 8 if number[1].isdigit() and token[0] == "0" else 0)
        if token.startswith("'") and len(token) > 2:
            return _ESCAPES[token[2:-1]] if token[1] == "\\" else ord(token[1])
        return value_of(token)

    try:
        result = conditional()
        expect("")
    except (IndexError, KeyError, ZeroDivisionError, RecursionError):
        raise ValueError from None
    return result


def split_commas(text: str) -> list[str]:
    """The parts of `text` between the commas that are in no brackets."""
    parts, depth = [""], 0
    for token in re.findall(r"'(?:\\.|[^'])'|[^,()']+|.", text, re.DOTALL):
        depth += (token == "(") - (token == ")")
        if token == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += token
    return [part.strip() for part in parts if part.strip()]


def _definitions(code: str) -> Iterator[tuple[str, str, bool]]:
    """Each name, its expression, and whether it is a macro."""
    for name, expression in _MACRO.findall(code):
        yield name, expression.strip(), True
    for body in _ENUM.findall(code):
        base, count = "0", 0
        for entry in split_commas(body):
            if found := re.fullmatch(r"(\w+)\s*(?:=(.*))?", entry, re.DOTALL):
                if found[2]:
                    base, count = found[2], 0
                yield found[1], f"({base}) + {count}", False
                count += 1
            else:
                # Past a directive or a macro, counting on could give a wrong number.
                base = "?"


class Constants:
    """No #if is followed: a name with two different values is refused unless its file is given."""

    def __init__(self, code: Iterable[tuple[Path, str]], defines: Mapping[str, str]) -> None:
        self._definitions: dict[str, list[tuple[Path, str, bool]]] = defaultdict(list)
        for path, text in code:
            for name, expression, is_macro in _definitions(text):
                self._definitions[name].append((path, expression, is_macro))
        for name, expression in defines.items():
            self._definitions[name] = [(Path("game.toml"), expression or "1", True)]
        self.names = self._definitions.keys()
        self._values: dict[tuple[str, Path | None], int | None] = {}

    def __contains__(self, name: str) -> bool:
        return name.rpartition(":")[2] in self.names

    def value(self, qualified: str) -> int:
        file, _, name = qualified.rpartition(":")
        if name not in self.names:
            raise UnknownNameError(
                f"the source has no constant '{name}'", fix=suggest(name, self.names)
            )
        paths = {path for path, *_ in self._definitions[name]}
        home = next((path for path in paths if file and path.match(file)), None)
        try:
            if file and home is None:
                raise ValueError
            return self._value(name, home)
        except ValueError:
            places = " or ".join(sorted(f"'{path.name}:{name}'" for path in paths))
            raise UnknownNameError(
                f"cannot tell the value of '{qualified}' from the source",
                fix=f"write {places}"
                if len(paths) > 1 or (file and not home)
                else "only numbers, operators and other constants can be worked out, and no #if",
            ) from None

    def evaluate(self, expression: str, home: Path | None) -> int:
        """Raises ValueError when it cannot be worked out."""
        return evaluate(self._expand(expression, home, 0), lambda name: self._value(name, home))

    def _visible(self, name: str, home: Path | None) -> list[tuple[Path, str, bool]]:
        everywhere = self._definitions.get(name, [])
        return [each for each in everywhere if each[0] == home] or everywhere

    def _expand(self, expression: str, home: Path | None, depth: int) -> str:
        """Macros are pasted as text, as in C: `1 + 2` times 3 is 7."""

        def paste(token: re.Match[str]) -> str:
            texts = {text for _, text, is_macro in self._visible(token[0], home) if is_macro}
            return (
                f" {self._expand(texts.pop(), home, depth + 1)} " if len(texts) == 1 else token[0]
            )

        expanded = _TOKEN.sub(paste, expression) if depth < 32 else ""
        if not 0 < len(expanded) < 10_000:
            raise ValueError
        return expanded

    def _value(self, name: str, home: Path | None) -> int:
        if (name, home) not in self._values:
            # Marked first, so that a definition that leads back to itself fails.
            self._values[name, home] = None
            values = {self.evaluate(text, path) for path, text, _ in self._visible(name, home)}
            self._values[name, home] = values.pop() if len(values) == 1 else None
        value = self._values[name, home]
        if value is None:
            raise ValueError
        return value
