"""A song or an effect as it was written."""

import re
from typing import Literal

from msgspec import Struct, field

from gbforge.assets.audio.words import Word

Kind = Literal["pulse", "wave", "noise"]
CHANNELS: dict[str, Kind] = {"pulse1": "pulse", "pulse2": "pulse", "wave": "wave", "noise": "noise"}
MAX_INSTRUMENTS = 32

PITCH = r"[a-g][#b]?[0-9]|n[0-9]{1,3}"
_NAMES = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"]


class Pitch(Struct, frozen=True):
    number: int
    """Semitones above C0, or the number of a noise pitch."""
    noise: bool

    @classmethod
    def parse(cls, text: str) -> Pitch | None:
        if not re.fullmatch(PITCH, text):
            return None
        if text[0] == "n":
            return cls(int(text[1:]), True)
        accidental = {"#": 1, "b": -1}.get(text[1], 0)
        return cls(12 * int(text[-1]) + _NAMES.index(text[0].upper()) + accidental, False)

    def __str__(self) -> str:
        return f"n{self.number}" if self.noise else f"{_NAMES[self.number % 12]}{self.number // 12}"


class Instrument(Struct, frozen=True):
    """Register values, as rom_src/engine/src/audio_note.s reads them."""

    kind: Kind
    sweep: int
    length: int
    envelope: int
    flags: int
    shape: bytes = b""


class Event(Struct, frozen=True):
    """Something that takes time. `pitch` is set for a note, and `glide_to` for a glide."""

    word: Word
    action: Literal["note", "slur", "rest", "hold"]
    steps: int
    times: int
    pitch: Pitch | None = None
    glide_to: Pitch | None = None
    drum: Instrument | None = None


class Use(Struct, frozen=True):
    word: Word
    instrument: Instrument


class Call(Struct, frozen=True):
    word: Word
    pattern: str
    semitones: int
    times: int


class LoopPoint(Struct, frozen=True):
    word: Word


Item = Event | Use | Call | LoopPoint


class Phrase(Struct):
    """A pattern, or all that a channel plays."""

    label: Word
    items: list[Item] = field(default_factory=list)


class Score(Struct):
    tempo: int
    priority: int = 0
    loops: bool = False
    patterns: dict[str, Phrase] = field(default_factory=dict)
    channels: dict[str, Phrase] = field(default_factory=dict)
