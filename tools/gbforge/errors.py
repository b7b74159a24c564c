"""The one error that users see: what is wrong, where, and how to put it right."""

from collections.abc import Iterable
from pathlib import Path


class ForgeError(Exception):
    """The user's input or game is at fault. The command line prints it and exits with 1.

    `line` and `column` count from 1. `excerpt` is the text of that line, shown with a caret
    under `column`. `notes` are further lines of detail.
    """

    def __init__(
        self,
        message: str,
        *,
        path: Path | None = None,
        line: int | None = None,
        column: int | None = None,
        excerpt: str | None = None,
        notes: Iterable[str] = (),
        fix: str | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.path = path
        self.line = line
        self.column = column
        self.excerpt = excerpt
        self.notes = list(notes)
        self.fix = fix

    def __str__(self) -> str:
        file = display_path(self.path) if self.path else None
        place = ":".join(str(part) for part in (file, self.line, self.column) if part)
        lines = [f"{place}: {self.message}" if place else self.message]
        if self.excerpt is not None:
            lines.append("    " + self.excerpt.replace("\t", " "))
            if self.column:
                lines.append(" " * (3 + self.column) + "^")
        lines += (f"  {note}" for note in self.notes)
        if self.fix:
            lines.append(f"  fix: {self.fix}")
        return "\n".join(lines)


def display_path(path: Path) -> str:
    """`path` as the user would type it: relative when it lies below the working folder."""
    here = Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)


def suggest(word: str, known: Iterable[str]) -> str:
    """Advice for a misspelt name: the nearest of `known`, or else the choices."""
    import difflib

    names = {name.casefold(): name for name in known}
    if nearest := difflib.get_close_matches(word.casefold(), names, n=1):
        return f"did you mean '{names[nearest[0]]}'?"
    if not names:
        return "there are none to choose from"
    shown = sorted(names.values())[:20]
    return f"choose from {', '.join(shown)}{', ...' if len(names) > len(shown) else ''}"
