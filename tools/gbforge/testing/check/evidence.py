"""A finding's screenshot, and the recording and command that bring it about again."""

import os
import shlex
import tempfile
import uuid
from dataclasses import replace
from pathlib import Path

from gbforge.errors import display_path
from gbforge.testing.check.findings import Finding
from gbforge.testing.gameboy import GameBoy
from gbforge.testing.recording import Play, Reach


def folder_beside(rom: Path) -> Path:
    """A temporary folder stands in for a read-only one. Nothing is made until it is written to."""
    if os.access(rom.parent, os.W_OK):
        return rom.with_suffix(".check")
    return Path(tempfile.gettempdir(), f"gbforge-check-{uuid.uuid4().hex}")


def illustrate(finding: Finding, gb: GameBoy, folder: Path, number: int) -> None:
    """Save the screen as it is now, and the input that has led to `finding`."""
    stem = folder / f"{gb.model}-{number}-{finding.kind}"
    picture, recording = stem.with_suffix(".png"), stem.with_suffix(".gbrec")
    played = gb.recording
    if played.events and isinstance(played.events[-1], Reach):
        # The whole frame in place of the stop within it, so that it also plays on a mended ROM.
        played = replace(played, events=(*played.events[:-1], Play(1, gb.buttons)))
    played.save(recording)
    gb.screenshot(picture)
    finding.screenshot = display_path(picture.absolute())
    rom, saved = (display_path(path.absolute()) for path in (gb.rom, recording))
    command = ["gbforge", "check", rom, "--recording", saved, "--frames", str(finding.frame)]
    finding.reproduce = shlex.join(command)
