"""A sound file as statements of words that know their place."""

import re
from pathlib import Path

from msgspec import Struct

from gbforge.errors import ForgeError

MAX_EXCERPT = 200

_COMMENT = re.compile(r"(?<!\S)#")
# A word may end in a label's colon, but a colon before digits gives a length. Spaces around = and
# after an option's comma do not end a word.
_WORD = re.compile(r"(?:[^\s|:=]|=\s*(?:[-+]?\d+,\s*)?|\s(?=\s{0,8}=)|:(?=\d))+:?|:")


class Word(Struct, frozen=True):
    text: str
    """In lower case."""
    path: Path
    line: int
    column: int
    line_text: str

    def __str__(self) -> str:
        typed = self.line_text[self.column - 1 :][: len(self.text)]
        return repr(typed if len(typed) <= 40 else typed[:40] + "...")

    def error(self, message: str, fix: str) -> ForgeError:
        excerpt = self.line_text if len(self.line_text) <= MAX_EXCERPT else None
        return ForgeError(
            message, path=self.path, line=self.line, column=self.column, excerpt=excerpt, fix=fix
        )

    def number(self, digits: str, what: str, lowest: int, highest: int) -> int:
        """`digits`, which are a part of this word, as a number within limits."""
        if re.fullmatch(r"[-+]?[0-9]{1,9}", digits) and lowest <= int(digits) <= highest:
            return int(digits)
        raise self.error(
            f"{what} is {digits[:40]!r} and must be a whole number from {lowest} to {highest}",
            f"change the {what}",
        )


def split_lines(text: str, path: Path) -> list[list[Word]]:
    """The words of each line that has any."""
    lines = []
    for number, line in enumerate(text.split("\n"), 1):
        code = _COMMENT.split(line, maxsplit=1)[0]
        found = _WORD.finditer(code)
        if words := [Word(word[0].lower(), path, number, word.start() + 1, line) for word in found]:
            lines.append(words)
    return lines
