"""A song or an effect as it was written."""

import re
from dataclasses import dataclass, field
from typing import Literal

from gbforge.assets.audio.words import Word

Kind = Literal["pulse", "wave", "noise"]
CHANNELS: dict[str, Kind] = {"pulse1": "pulse", "pulse2": "pulse", "wave": "wave", "noise": "noise"}

PITCH = r"[a-g][#b]?[0-9]|n[0-9]{1,3}"
_NAMES = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"]


@dataclass(frozen=True)
class Pitch:
    number: int
    """Semitones above C0, or the number of a noise pitch."""
    noise: bool

    @classmethod
    def parse(cls, text: str) -> "Pitch | None":
        if not re.fullmatch(PITCH, text):
            return None
        if text[0] == "n":
            return cls(int(text[1:]), True)
        accidental = {"#": 1, "b": -1}.get(text[1], 0)
        return cls(12 * int(text[-1]) + _NAMES.index(text[0].upper()) + accidental, False)

    def __str__(self) -> str:
        return f"n{self.number}" if self.noise else f"{_NAMES[self.number % 12]}{self.number // 12}"


@dataclass(frozen=True)
class Instrument:
    """Register values, as rom_src/engine/src/audio_note.s reads them."""

    kind: Kind
    sweep: int
    length: int
    envelope: int
    flags: int
    shape: bytes = b""
    note: Pitch | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Event:
    """Something that takes time. `pitch` is set for a note, and `glide_to` for a glide."""

    word: Word
    action: Literal["note", "slur", "rest", "hold"]
    steps: int
    times: int
    pitch: Pitch | None = None
    glide_to: Pitch | None = None
    drum: Instrument | None = None


@dataclass(frozen=True)
class Use:
    word: Word
    instrument: Instrument


@dataclass(frozen=True)
class Call:
    word: Word
    pattern: str
    semitones: int
    times: int


@dataclass(frozen=True)
class LoopPoint:
    word: Word


Item = Event | Use | Call | LoopPoint


@dataclass
class Phrase:
    """A pattern, or all that a channel plays."""

    label: Word
    items: list[Item] = field(default_factory=list)


@dataclass
class Score:
    tempo: int
    priority: int = 0
    loops: bool = False
    patterns: dict[str, Phrase] = field(default_factory=dict)
    channels: dict[str, Phrase] = field(default_factory=dict)
