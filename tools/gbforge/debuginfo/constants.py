"""Enum members and numeric macros, which the .cdb does not hold, worked out from the source."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from gbforge.debuginfo.declarations import split_commas
from gbforge.debuginfo.expressions import TOKEN, evaluate
from gbforge.debuginfo.info import UnknownNameError
from gbforge.errors import suggest

_MACRO = re.compile(r"^[ \t]*#[ \t]*define[ \t]+(\w+)[ \t]+(\S.*)", re.MULTILINE)
_ENUM = re.compile(r"\benum\b\s*\w*\s*(?::[\w\s]{1,40})?\{([^{}]*)\}")
_MAX_MACRO_DEPTH = 32
_MAX_EXPANDED_LENGTH = 10_000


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
                yield found[1], f"({base}) + {count}L", False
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

        expanded = TOKEN.sub(paste, expression) if depth < _MAX_MACRO_DEPTH else ""
        if not 0 < len(expanded) < _MAX_EXPANDED_LENGTH:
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
