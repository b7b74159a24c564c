"""Plays the first so many frames of a recording."""

from dataclasses import replace
from pathlib import Path

from gbforge.testing.gameboy import GameBoy
from gbforge.testing.recording import Event, Play, Recording


class Stop(Exception):
    """Raised from a callback to end a replay that has shown what it was run for."""


def console_for(rom: Path, recording: Recording, *, render: bool = False) -> GameBoy:
    """A console as it was when `recording` began."""
    gb = GameBoy(rom, recording.model, recording.ram_seed, battery=recording.battery, render=render)
    gb.fail_on_hang = False
    return gb


def play_to(gb: GameBoy, recording: Recording, frames: int) -> None:
    """Play `recording` until frame `frames` has ended. Past its end, its last buttons stay."""
    events: list[Event] = []
    left = frames
    for event in recording.events:
        if left <= 0:
            break
        if isinstance(event, Play):
            event = Play(min(event.frames, left), event.buttons)
            left -= event.frames
        events.append(event)
    gb.play(replace(recording, events=tuple(events)))
    gb.step(max(frames - gb.frame, 0))
