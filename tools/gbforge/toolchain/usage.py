"""Works out how much of the assets' and scenes' headers a C file can depend on.

One tile more in a picture changes a few numbers in headers that most of a game includes. Only the
files that can name one of those numbers need compiling again.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from pathlib import Path

from gbforge.inputs import digest

_WORD = re.compile(rb"\w+")
_NUMBER = re.compile(rb"\b\d\w*")
# Only lines that hold no code whatever comes before them, be it an open comment or a string.
_COMMENT_LINE = re.compile(
    rb'^(?<!\\\n)(?<!\\\r\n)[ \t]*(?://(?!.*\*/)[^"\r\n]*|/\*[^"*\r\n]*\*/)\r?$', re.MULTILINE
)
# A macro or an array on a line of its own, with no comment, string or continuation.
_DEFINITION = re.compile(
    rb"^(#define |extern const \w+ )(\w+)([ (\[][-\w ()\[\]{}+*,;]*)$", re.MULTILINE
)


def _words(text: bytes) -> set[bytes]:
    return set(_WORD.findall(_COMMENT_LINE.sub(b"", text)))


def can_be_spelt(name: bytes, words: Set[bytes]) -> bool:
    """Whether `name` is one of `words`, or the preprocessor could paste it together from them."""
    starts, tried = [0], set()
    while starts:
        start = starts.pop()
        for end in range(start + 1, len(name) + 1):
            piece = name[start:end]
            # Any macro may supply a number, and so may __LINE__ and __COUNTER__.
            if end not in tried and (piece in words or (piece[:1].isdigit() and piece.isalnum())):
                if end == len(name):
                    return True
                tried.add(end)
                starts.append(end)
    return False


class _Header:
    """A generated header, taken apart into the numbers that each name stands for and the rest."""

    def __init__(self, text: bytes) -> None:
        self.definitions = [(found[2], found[0]) for found in _DEFINITION.finditer(text)]
        self.outline = _DEFINITION.sub(
            lambda found: found[1] + found[2] + _NUMBER.sub(b"0", found[3]), text
        )
        self.words = _words(_DEFINITION.sub(rb"\1\3", self.outline))


class Usage:
    def __init__(self, generated_headers: Iterable[Path]) -> None:
        self.headers = frozenset(map(str, generated_headers))
        self._parsed: dict[str, _Header] = {}
        self._file_words: dict[str, set[bytes]] = {}

    def _header(self, path: str) -> _Header:
        if path not in self._parsed:
            self._parsed[path] = _Header(Path(path).read_bytes())
        return self._parsed[path]

    def _words_of(self, path: str) -> set[bytes]:
        if path not in self._file_words:
            self._file_words[path] = (
                self._header(path).words
                if path in self.headers
                else _words(Path(path).read_bytes())
            )
        return self._file_words[path]

    def visible_part(self, files: Sequence[str], options: bytes) -> str:
        """A digest of the generated headers among `files`, less the numbers that nothing names.

        `files` are a source and all that it includes. `options` may define more macros.
        """
        words = _words(options).union(*map(self._words_of, files))
        headers = [self._header(path) for path in files if path in self.headers]
        definitions = [definition for header in headers for definition in header.definitions]
        # The compiler compares two definitions of a name, even if nothing uses it.
        times = Counter(name for name, _ in definitions)
        used = [line for name, line in definitions if times[name] > 1 or can_be_spelt(name, words)]
        return digest(repr(([header.outline for header in headers], used)).encode())
