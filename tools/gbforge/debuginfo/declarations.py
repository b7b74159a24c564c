"""Reads plain C declarations, for the types and the argument order that the .cdb leaves out."""

import re
from collections.abc import Callable
from typing import NamedTuple

from gbforge.debuginfo import types
from gbforge.debuginfo.types import CType

_IGNORED = {"const", "volatile", "static", "extern", "inline", "register", "restrict", "struct"}
_IGNORED |= {"union", "NONBANKED", "__nonbanked"}
_FIXED_WIDTH = re.compile(r"(u?)int(8|16|32|64)(?:_t)?", re.IGNORECASE)
_NAMED: dict[str, CType] = {
    "void": types.Void(),
    "bool": types.Bool(),
    "_Bool": types.Bool(),
    "float": types.Float(),
    "double": types.Float(),
    "size_t": types.integer(2),
    "UBYTE": types.integer(1),
    "BYTE": types.integer(1, True),
    "UWORD": types.integer(2),
    "WORD": types.integer(2, True),
}
_INTEGER_WORDS = {"signed", "unsigned", "char", "short", "int", "long"}
_FUNCTION_POINTER = re.compile(r"\(\s*\*\s*(?:const\s+)?(\w*)\s*((?:\[[^\]]*\]\s*)*)\)")
_AFTER_NAME = r"\s*\(((?:[^();]|\([^();]*\))*)\)([^;]*)"
_COMMENT_OR_STRING = re.compile(
    r"""//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"?|('(?:\\.|[^'\\\n]){1,4}')""", re.DOTALL
)


class Prototype(NamedTuple):
    """The parts of a function's declaration, as text."""

    returns: str
    parameters: list[str]
    attributes: set[str]


class Declared(NamedTuple):
    name: str
    type: CType | None
    """None when it is beyond this reader."""


def bare_code(text: str) -> str:
    """C without comments, the insides of strings, and line continuations."""

    def blank(found: re.Match[str]) -> str:
        return found[1] or ('""' if found[0][0] == '"' else " ")

    return _COMMENT_OR_STRING.sub(blank, text.replace("\\\n", ""))


def top_level(code: str) -> str:
    """`bare_code` without directives or anything between braces: a statement to each semicolon."""
    kept, depth = [], 0
    code = re.sub(r"^[ \t]*#.*|'(?:\\.|[^'\\\n])'", "", code, flags=re.MULTILINE)
    for piece in re.split(r"([{}])", code):
        if piece == "{":
            depth += 1
        elif piece == "}":
            depth = max(depth - 1, 0)
            kept.append("" if depth else "{};")
        elif not depth:
            kept.append(piece)
    return "".join(kept)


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


def find_prototype(statements: str, name: str) -> Prototype | None:
    """The function's definition in `top_level` text, or else its declaration."""
    best = None
    for found in re.finditer(rf"(?<!\w){re.escape(name)}{_AFTER_NAME}", statements):
        before = statements[statements.rfind(";", 0, found.start()) + 1 : found.start()]
        # Macros such as BANKREF(x) stand before a declaration without a semicolon.
        returns = before.rpartition(")")[2].strip()
        if returns and re.fullmatch(r"[\w\s*]+", returns):
            parameters = [each for each in split_commas(found[1]) if each != "void"]
            attributes = set(
                re.findall(r"__sdcccall\(0\)|\w+", re.sub(r"\s(?=[(0)])", "", found[2]))
            )
            best = Prototype(returns, parameters, attributes)
            if "{" in found[2]:
                break
    return best


def read_declaration(
    text: str, named_type: Callable[[str], CType | None], length_of: Callable[[str], int]
) -> Declared:
    """Read such as `const Ghost *ghosts[COUNT]`. The name may be missing."""
    kind: CType | None
    if pointer := _FUNCTION_POINTER.search(text):
        is_function = text[pointer.end() :].lstrip().startswith("(")
        kind = types.Pointer(types.Code(types.Void()) if is_function else types.Void())
        name, brackets = pointer[1], pointer[2]
    else:
        head, _, brackets = text.partition("[")
        words = [word for word in re.findall(r"\w+", head) if word not in _IGNORED]
        unnamed = len(words) < 2 + ("enum" in words) or words[-1] in _INTEGER_WORDS
        name = "" if unnamed else words.pop()
        kind = _base_type(words, named_type)
        for _ in range(head.count("*")):
            kind = types.Pointer(kind or types.Void())
    for length in reversed(re.findall(r"([^\[\]]*)\]", brackets)):
        kind = types.Array(kind, length_of(length)) if kind else None
    return Declared(name, kind)


def _base_type(words: list[str], named_type: Callable[[str], CType | None]) -> CType | None:
    if words and set(words) <= _INTEGER_WORDS:
        size = 1 if "char" in words else 2 << min(words.count("long"), 2)
        return types.integer(size, "unsigned" not in words)
    if len(words) != 1:
        return None
    if fixed := _FIXED_WIDTH.fullmatch(words[0]):
        return types.integer(int(fixed[2]) // 8, not fixed[1])
    return _NAMED.get(words[0]) or named_type(words[0])
