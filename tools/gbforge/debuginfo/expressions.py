"""Integer constant expressions, as SDCC works them out: an int has 16 bits."""

import operator
import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from gbforge.debuginfo.types import Integer, integer

TOKEN = re.compile(r"'(?:\\.[^']*|[^'])'|\w+|<<|>>|[<>=!]=|&&|\|\||\S")
_NUMBER = re.compile(r"(0x[0-9a-f]+|0b[01]+|0[0-7]*|[1-9][0-9]{0,19})([ul]*)", re.IGNORECASE)
_CAST = re.compile(r"(u?)int(8|16|32)_t")
_ESCAPES = {"n": 10, "t": 9, "r": 13, "0": 0, "\\": 92, "'": 39, '"': 34}
_TYPES = [integer(size, signed) for size in (2, 4, 8) for signed in (True, False)]
"""Where two meet, the later one wins."""
_INT = _TYPES[0]


class _Value(NamedTuple):
    number: int
    type: Integer = _INT


def _converted(number: int, kind: Integer) -> _Value:
    limits = kind.limits
    return _Value((number - limits.start) % (1 << kind.bits) + limits.start, kind)


def _in_first_that_fits(number: int, kinds: Iterable[Integer]) -> _Value:
    for kind in kinds:
        if number in kind.limits:
            return _Value(number, kind)
    raise ValueError


def _literal(digits: str, suffix: str) -> _Value:
    is_decimal = digits[0] != "0"
    kinds = [kind for kind in _TYPES if kind.size >= 2 << suffix.count("l")]
    if "u" in suffix or is_decimal:
        kinds = [kind for kind in kinds if kind.signed != ("u" in suffix)]
    return _in_first_that_fits(int(digits, 8 if digits.isdigit() and not is_decimal else 0), kinds)


def _quotient(left: int, right: int) -> int:
    return abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)


_Operator = Callable[[_Value, _Value], _Value]


def _arithmetic(act: Callable[[int, int], int]) -> _Operator:
    def apply(left: _Value, right: _Value) -> _Value:
        kind = max(left.type, right.type, key=_TYPES.index)
        first, second = (_converted(each.number, kind).number for each in (left, right))
        return _converted(act(first, second), kind)

    return apply


def _shift(act: Callable[[int, int], int]) -> _Operator:
    return lambda left, right: _converted(act(left.number, min(right.number, 64)), left.type)


def _test(act: Callable[[int, int], object]) -> _Operator:
    return lambda left, right: _Value(1 if act(left.number, right.number) else 0)


_LEVELS: list[dict[str, _Operator]] = [
    {"||": _test(lambda left, right: left or right)},
    {"&&": _test(lambda left, right: left and right)},
    {"|": _arithmetic(operator.or_)},
    {"^": _arithmetic(operator.xor)},
    {"&": _arithmetic(operator.and_)},
    {"==": _test(operator.eq), "!=": _test(operator.ne)},
    {
        "<": _test(operator.lt),
        ">": _test(operator.gt),
        "<=": _test(operator.le),
        ">=": _test(operator.ge),
    },
    {"<<": _shift(operator.lshift), ">>": _shift(operator.rshift)},
    {"+": _arithmetic(operator.add), "-": _arithmetic(operator.sub)},
    {
        "*": _arithmetic(operator.mul),
        "/": _arithmetic(_quotient),
        "%": _arithmetic(lambda left, right: left - right * _quotient(left, right)),
    },
]
_BINARY = {text: (rank, act) for rank, level in enumerate(_LEVELS) for text, act in level.items()}
_UNARY: dict[str, Callable[[_Value], _Value]] = {
    "-": lambda value: _converted(-value.number, value.type),
    "+": lambda value: value,
    "~": lambda value: _converted(~value.number, value.type),
    "!": lambda value: _Value(0 if value.number else 1),
}


def evaluate(text: str, value_of: Callable[[str], int]) -> int:
    """The value of an integer constant expression. Anything else raises ValueError."""
    tokens = ["", *reversed(TOKEN.findall(text))]

    def expect(token: str) -> None:
        if tokens.pop() != token:
            raise ValueError

    def conditional() -> _Value:
        value = binary(0)
        if tokens[-1] != "?":
            return value
        expect("?")
        if_true = conditional()
        expect(":")
        if_false = conditional()
        return if_true if value.number else if_false

    def binary(lowest: int) -> _Value:
        value = operand()
        while tokens[-1] in _BINARY and _BINARY[tokens[-1]][0] >= lowest:
            rank, act = _BINARY[tokens.pop()]
            value = act(value, binary(rank + 1))
        return value

    def bracketed() -> _Value:
        if cast := _CAST.fullmatch(tokens[-1]):
            tokens.pop()
            expect(")")
            value = _converted(operand().number, integer(int(cast[2]) // 8, not cast[1]))
            return value if value.type in _TYPES else _Value(value.number)
        value = conditional()
        expect(")")
        return value

    def operand() -> _Value:
        token = tokens.pop()
        if token in _UNARY:
            return _UNARY[token](operand())
        if token == "(":
            return bracketed()
        if number := _NUMBER.fullmatch(token):
            return _literal(number[1], number[2].lower())
        if token.startswith("'") and len(token) > 2:
            return _Value(_ESCAPES[token[2:-1]] if token[1] == "\\" else ord(token[1]))
        return _in_first_that_fits(value_of(token), _TYPES)

    try:
        result = conditional()
        expect("")
    except IndexError, KeyError, ZeroDivisionError, RecursionError:
        raise ValueError from None
    return result.number
