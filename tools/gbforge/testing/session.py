"""What the plugin keeps through a pytest run: built ROMs, and the consoles of the running test."""

import hashlib
import re
import weakref
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest
from PIL import Image

from gbforge.errors import ForgeError, display_path, suggest
from gbforge.files import write_whole
from gbforge.testing import golden
from gbforge.testing.gameboy import GameBoy
from gbforge.testing.recording import Recording
from gbforge.testing.settings import settings

_CHOICES = ("rom", "out", "backend", "model", "ram_seed", "battery")
_MAX_NAME_LENGTH = 80
_SCREENSHOT_SCALE = 3


@dataclass(frozen=True)
class _Evidence:
    rom: Path
    summary: str
    screen: Image.Image
    recording: Recording

    @staticmethod
    def of(gb: GameBoy) -> _Evidence:
        summary = f"{display_path(gb.rom.absolute())} on {gb.model}\n{gb.where()}"
        return _Evidence(gb.rom, summary, gb.screenshot(), gb.recording)


class Session:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._roms: dict[tuple[Path, Path | None, str | None], Path | ForgeError] = {}
        self._item: pytest.Item | None = None
        self._opened: weakref.WeakKeyDictionary[GameBoy, None] = weakref.WeakKeyDictionary()
        self._closed: list[_Evidence] = []
        GameBoy.on_open.append(self._note_open)
        GameBoy.on_error.append(self._note_error)
        config.add_cleanup(self._finish)

    def open(self, request: pytest.FixtureRequest, given: Mapping[str, Any] | str) -> GameBoy:
        """Choices come from `given`, the nearest marker, the options and the ini file, in turn."""
        __tracebackhide__ = True
        config = self._config
        if isinstance(request.node, pytest.Item):
            self.begin(request.node)
        choices: dict[str, Any] = {
            "model": config.option.gb_model,
            "ram_seed": config.option.gb_ram_seed,
        }
        if config.option.gb_rom:
            choices["rom"] = config.invocation_params.dir / config.option.gb_rom
        elif config.getini("gb_rom"):
            choices["rom"] = config.getini("gb_rom")
        for marker in reversed(list(request.node.iter_markers("gb"))):
            if marker.args:
                choices["rom"] = marker.args[0]
            choices |= marker.kwargs
        choices |= {"model": given} if isinstance(given, str) else given
        try:
            if name := min(choices.keys() - set(_CHOICES), default=None):
                raise ForgeError(f"the gb marker has no '{name}'", fix=suggest(name, _CHOICES))
            rom = self._rom(
                config.rootpath / choices.get("rom", request.path.parent),
                config.rootpath / choices["out"] if choices.get("out") else None,
                choices.get("backend"),
            )
            return GameBoy(
                rom, choices["model"], choices["ram_seed"], battery=choices.get("battery")
            )
        except ForgeError as error:
            message = f"error: {error}"
        pytest.fail(message, pytrace=False)

    def begin(self, item: pytest.Item) -> None:
        if item is not self._item:
            self._item = item
            self._opened.clear()
            self._closed.clear()
            settings.update_golden = self._config.option.gb_update
            settings.folder = item.path.parent
            settings.failure_stem = self._stem(item)

    def explain(self, item: pytest.Item) -> list[tuple[str, str]]:
        """Save a screenshot and a recording of each of the test's consoles, and describe them."""
        fixtures = getattr(item, "funcargs", {}).values()
        consoles = [*(each for each in fixtures if isinstance(each, GameBoy)), *self._opened]
        evidence = self._closed[-1:]
        evidence += [_Evidence.of(gb) for gb in dict.fromkeys(consoles) if not gb.closed]
        return [("Game Boy", self._save(item, each, at)) for at, each in enumerate(evidence)]

    def _save(self, item: pytest.Item, evidence: _Evidence, index: int) -> str:
        stem = f"{self._stem(item)}.{index + 1}" if index else self._stem(item)
        picture, recording = Path(f"{stem}.png"), Path(f"{stem}.gbrec")
        try:
            write_whole(picture, golden.png_bytes(evidence.screen, _SCREENSHOT_SCALE))
            evidence.recording.save(recording)
        except ForgeError as error:
            return f"{evidence.summary}\n{error}"
        return (
            f"{evidence.summary}\n"
            f"screenshot: {display_path(picture)}\n"
            f"recording:  {display_path(recording)}"
        )

    def _stem(self, item: pytest.Item) -> Path:
        chosen = self._config.option.gb_failures
        default = self._config.rootpath / "build" / "failures"
        folder = self._config.invocation_params.dir / chosen if chosen else default
        name = re.sub(r"[^\w.-]+", "-", item.name).strip("-")[:_MAX_NAME_LENGTH]
        # Tests in two files may share a name.
        mark = hashlib.sha256(item.nodeid.encode()).hexdigest()[:6]
        return folder / f"{name}-{mark}"

    def _rom(self, start: Path, out: Path | None, backend: str | None) -> Path:
        """Build each game once a run; a failure too is found only once."""
        from gbforge.project.folder import find_game

        if start.suffix.lower() in (".gb", ".gbc") and not start.is_dir():
            return start
        try:
            key = (find_game(start), out, backend)
        except ForgeError as error:
            error.fix = 'name a game\'s folder or a ROM with --gb-rom, or @pytest.mark.gb("PATH")'
            raise
        if key not in self._roms:
            from gbforge.pipeline.build import build

            try:
                self._roms[key] = build(*key).rom
            except ForgeError as error:
                self._roms[key] = error
        result = self._roms[key]
        if isinstance(result, ForgeError):
            raise result
        return result

    def _note_open(self, gb: GameBoy) -> None:
        self._opened[gb] = None

    def _note_error(self, gb: GameBoy) -> None:
        self._closed.append(_Evidence.of(gb))

    def _finish(self) -> None:
        GameBoy.on_open.remove(self._note_open)
        GameBoy.on_error.remove(self._note_error)
