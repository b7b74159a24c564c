"""The scratch folder in which the compiler runs.

Links there give every folder a short, plain name. So no command holds a user's path, and
nothing in the ROM (such as __FILE__) depends on where the game or gbforge happens to be.
"""

import contextlib
import os
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

from gbforge.errors import display_path
from gbforge.inputs import digest
from gbforge.resources import rom_source
from gbforge.toolchain.backends import TOOLS, Backend

_PLAIN_PATH = re.compile(r"[A-Za-z0-9_./-]+")


class Workshop:
    def __init__(self, folder: Path, backend: Backend, game: Path, generated: Path) -> None:
        self.folder = folder
        self.backend = backend
        self.game = game
        self._roots = {
            "generated": generated,
            "engine": rom_source("engine"),
            "runtime": rom_source("runtime"),
            "game": game,
            TOOLS: backend.home,
        }
        self._aliases: dict[Path | str, str] = {}
        self._prefixes = [(name, f"{self._roots[name]}/") for name in list(self._roots)[:-1]]
        for name, target in self._roots.items():
            (folder / name).symlink_to(target)

    def alias(self, path: Path | str) -> str:
        """How the compiler reaches `path`."""
        if path not in self._aliases:
            text = f"{path}/"
            below = (
                name + text[len(top) - 1 : -1]
                for name, top in self._prefixes
                if text.startswith(top)
            )
            self._aliases[path] = next(below, None) or f"game/{os.path.relpath(path, self.game)}"
        return self._aliases[path]

    def argument(self, folder: Path) -> str:
        """Like `alias`, and safe on any command line."""
        alias = self.alias(folder)
        if _PLAIN_PATH.fullmatch(alias):
            return alias
        name = f"folder{digest(os.fsencode(alias))[:8]}"
        self._roots[name] = folder
        with contextlib.suppress(FileExistsError):
            (self.folder / name).symlink_to(folder)
        return name

    def with_real_paths(self, messages: str) -> str:
        """The compiler's messages, with paths that the user knows."""

        def real(match: re.Match[str]) -> str:
            return display_path(Path(os.path.normpath(self._roots[match[1]] / match[2])))

        return re.sub(rf"(?<![\w/.-])({'|'.join(self._roots)})/([^:\n]*)", real, messages)

    def run(self, command: Sequence[str]) -> tuple[bool, str]:
        """Whether the command succeeded, and what it printed."""
        result = subprocess.run(
            command,
            cwd=self.folder,
            env=self.backend.environment(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            check=False,
        )
        return result.returncode == 0, result.stdout.decode(errors="replace").strip()
