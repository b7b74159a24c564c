"""An instrument's options as the values of sound registers."""

import math
import re
from collections.abc import Mapping

from gbforge.assets.audio.model import Instrument, Kind, Pitch
from gbforge.assets.audio.words import Word
from gbforge.errors import suggest

FLAG_SUSTAINED = 0x01
FLAG_METAL = 0x08
FLAG_CUT = 0x40
ENVELOPE_RISES = 0x08
SWEEP_FALLS = 0x08

OPTIONS: dict[Kind, tuple[str, ...]] = {
    "pulse": ("volume", "fade", "duty", "sweep", "cut", "note"),
    "wave": ("volume", "shape", "cut", "note"),
    "noise": ("volume", "fade", "tone", "cut", "note"),
}
DUTIES = {"12": 0x00, "12.5": 0x00, "25": 0x40, "50": 0x80, "75": 0xC0}
WAVE_VOLUMES = {"100": 0x20, "50": 0x40, "25": 0x60}
TONES = {"hiss": 0, "metal": FLAG_METAL}
SHAPES = {
    "triangle": [*range(16), *range(15, -1, -1)],
    "sine": [round(7.5 + 7.5 * math.sin(math.tau * (i + 0.5) / 32)) for i in range(32)],
    "saw": [i // 2 for i in range(32)],
    "square": [15] * 16 + [0] * 16,
}


class _Options:
    def __init__(self, kind: Kind, words: list[Word]) -> None:
        self.given: dict[str, tuple[Word, str]] = {}
        for word in words:
            key, equals, value = "".join(word.text.split()).partition("=")
            if key not in OPTIONS[kind]:
                message = f"{word} is not an option of a {kind} instrument"
                raise word.error(message, suggest(key, OPTIONS[kind]))
            if not equals:
                raise word.error(f"{word} has no value", f"write {key}=VALUE")
            if key in self.given:
                raise word.error(f"{key} is given twice", "remove one")
            self.given[key] = word, value

    def number(self, key: str, default: int, lowest: int, highest: int) -> int:
        if key not in self.given:
            return default
        word, value = self.given[key]
        return word.number(value, key, lowest, highest)

    def choice(self, key: str, default: str, choices: Mapping[str, int]) -> int:
        if key not in self.given:
            return choices[default]
        word, value = self.given[key]
        if (value := value.removesuffix("%")) not in choices:
            raise word.error(f"{key} cannot be {value[:40]!r}", f"choose from {', '.join(choices)}")
        return choices[value]

    def sweep(self) -> int:
        if "sweep" not in self.given:
            return 0
        word, value = self.given["sweep"]
        time, _, shift = value.partition(",")
        register = word.number(time, "sweep time", 1, 7) << 4
        signed = word.number(shift, "sweep shift", -7, 7)
        if not signed:
            raise word.error("the sweep shift is 0", "use 1 to 7 to rise, or -1 to -7 to fall")
        return register | abs(signed) | (SWEEP_FALLS if signed < 0 else 0)

    def shape(self) -> bytes:
        value = self.given["shape"][1] if "shape" in self.given else "triangle"
        if value in SHAPES:
            value = "".join(f"{level:x}" for level in SHAPES[value])
        if not re.fullmatch(r"[0-9a-f]{32}", value):
            fix = f"give 32 hexadecimal digits, or one of {', '.join(SHAPES)}"
            raise self.given["shape"][0].error(f"shape cannot be {value[:40]!r}", fix)
        return bytes.fromhex(value)


def make_instrument(kind: Kind, words: list[Word]) -> Instrument:
    """`words` are its OPTION=VALUE pairs; without any it is the kind's plain tone."""
    options = _Options(kind, words)
    longest_cut = 256 if kind == "wave" else 64
    cut = options.number("cut", 0, 1, longest_cut)
    fade = options.number("fade", 0, -7, 7)
    sweep = options.sweep()
    length = -cut % longest_cut
    flags = options.choice("tone", "hiss", TONES) | (FLAG_CUT if cut else 0)
    if not (cut or fade > 0 or sweep):
        flags |= FLAG_SUSTAINED
    if kind == "wave":
        volume = options.choice("volume", "100", WAVE_VOLUMES)
        return Instrument(kind, 0, length, volume, flags, options.shape())
    volume = options.number("volume", 12, 0, 15)
    envelope = volume << 4 | abs(fade) | (ENVELOPE_RISES if fade < 0 else 0)
    if kind == "pulse":
        length |= options.choice("duty", "50", DUTIES)
    return Instrument(kind, sweep, length, envelope, flags)


def own_note(kind: Kind, words: list[Word]) -> Pitch | None:
    """What an instrument's name plays, if its options say."""
    given = _Options(kind, words).given
    if "note" not in given:
        return None
    word, value = given["note"]
    if (pitch := Pitch.parse(value)) is None:
        raise word.error(f"{value[:40]!r} is not a note", "write one like C4, F#3 or n20")
    return pitch
