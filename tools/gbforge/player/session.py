"""The loop that joins a console, a window, a save file and the builds of `--watch`."""

import contextlib
import queue
import signal
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from gbforge.errors import ForgeError, display_path
from gbforge.player.battery import SaveFile
from gbforge.player.controls import Controls
from gbforge.player.window import Speaker, Window
from gbforge.progress import announce
from gbforge.testing.cartridge import models_of
from gbforge.testing.emulator import SAMPLE_RATE
from gbforge.testing.errors import CrashError
from gbforge.testing.gameboy import GameBoy
from gbforge.testing.hardware import Model
from gbforge.toolchain.header import read_rom

FRAMES_BETWEEN_SAVES = 30
FULL_VOLUME = 128


@dataclass(frozen=True)
class Settings:
    scale: int
    model: Model | None
    """None: Color for a cartridge that supports it."""
    sound: bool
    record: Path | None


class _Cartridge:
    """One build of the game, switched on."""

    def __init__(self, rom: Path, settings: Settings) -> None:
        model = settings.model or models_of(read_rom(rom))[-1]
        self.name = rom.stem
        self.crashed = False
        self._record = settings.record
        self._save = SaveFile(rom)
        with GameBoy(rom, model) as unsaved:
            blank = unsaved.battery
        battery = blank and self._save.restore(blank)
        self.gb = GameBoy(rom, model, battery=battery if battery != blank else None, render=True)

    def keep_save(self) -> None:
        if ram := self.gb.battery:
            self._save.keep(ram)

    def switch_off(self) -> None:
        with self.gb:
            try:
                self.keep_save()
            finally:
                if self._record and self.gb.frame:
                    self.gb.recording.save(self._record)
                    announce(f"Recorded {self.gb.frame:,} frames in {display_path(self._record)}")


@contextlib.contextmanager
def _closing_on_signals(controls: Controls) -> Iterator[None]:
    """Ctrl-C ends the loop between two frames, where the save can be written."""
    numbers = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    before = [signal.signal(n, lambda *_: setattr(controls, "closed", True)) for n in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, before, strict=True):
            signal.signal(number, handler)


def _play_frame(cartridge: _Cartridge, buttons: set[str], speaker: Speaker | None) -> float:
    gb = cartridge.gb
    gb.buttons = buttons
    try:
        sound = gb.listen()
    except CrashError as crash:
        print(f"error: {crash}", file=sys.stderr)
        cartridge.crashed = True
        return 0
    if gb.frame % FRAMES_BETWEEN_SAVES == 0:
        cartridge.keep_save()
    return speaker.play(np.divide(sound, FULL_VOLUME, dtype=np.float32)) if speaker else 0


def _reloaded(cartridge: _Cartridge, rom: Path, settings: Settings) -> _Cartridge:
    cartridge.keep_save()
    try:
        newer = _Cartridge(rom, settings)
    except ForgeError as error:
        # A still newer build has taken the ROM away, and will announce itself.
        print(f"error: {error}", file=sys.stderr)
        return cartridge
    cartridge.switch_off()
    return newer


def play(rom: Path, settings: Settings, newer_roms: queue.SimpleQueue[Path]) -> bool:
    """Runs until the player leaves, and returns whether the game was still running then."""
    controls = Controls()
    with _closing_on_signals(controls), contextlib.closing(Window(settings.scale)) as window:
        cartridge = _Cartridge(rom, settings)
        try:
            speaker = Speaker(SAMPLE_RATE) if settings.sound else None
            while not controls.closed:
                if not newer_roms.empty():
                    cartridge = _reloaded(cartridge, newer_roms.get(), settings)
                buttons = controls.poll()
                state = " (crashed)" if cartridge.crashed else " (paused)" * controls.paused
                stretch = 0 if state else _play_frame(cartridge, buttons, speaker)
                window.show(cartridge.gb.pixels, cartridge.name + state)
                window.wait_for_next_frame(stretch)
        finally:
            cartridge.switch_off()
    return not cartridge.crashed
