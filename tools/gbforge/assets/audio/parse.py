"""The text of a song or an effect as a Score."""

import re
from pathlib import Path

from gbforge.assets.audio.instruments import OPTIONS, make_instrument, own_note
from gbforge.assets.audio.model import (
    CHANNELS,
    MAX_INSTRUMENTS,
    PITCH,
    Call,
    Event,
    Instrument,
    Item,
    LoopPoint,
    Phrase,
    Pitch,
    Score,
    Use,
)
from gbforge.assets.audio.words import Word, split_lines
from gbforge.errors import ForgeError, suggest

MAX_STEPS = 4096
MAX_TIMES = 255
MAX_SEMITONES = 83

_KEYWORDS = ("tempo", "loop", "priority", "instrument", "pattern")
_NAME = r"[a-z_][a-z0-9_]*"
_EVENT = re.compile(
    rf"(?:(?P<gap>[-.])|(?P<slur>~?)(?P<pitch>{PITCH})(?:>(?P<to>{PITCH}))?"
    rf"|(?P<name>{_NAME})(?P<semitones>[-+][0-9]+)?)(?::(?P<steps>[0-9]+))?(?:\*(?P<times>[0-9]+))?"
)


class _Parser:
    def __init__(self, effect: bool) -> None:
        self.effect = effect
        self.score = Score(tempo=1 if effect else 8)
        self.instruments: dict[str, Instrument] = {}
        self.own_notes: dict[str, Pitch | None] = {}
        self.settings: set[str] = set()
        self.phrase: Phrase | None = None
        """What an indented line continues."""
        self.indent = 0

    def line(self, words: list[Word]) -> None:
        first = words[0]
        indent = len(first.line_text) - len(first.line_text.lstrip())
        keyword = first.text.removesuffix(":")
        is_statement = keyword != first.text or (keyword in _KEYWORDS and keyword != "loop")
        if self.phrase and indent > self.indent and not is_statement:
            self.extend(self.phrase, words)
            return
        self.phrase, self.indent = None, indent
        rest = [word for word in words[1:] if word.text != ":"]
        if keyword in CHANNELS:
            self.phrase = self.score.channels.setdefault(keyword, Phrase(first))
            self.extend(self.phrase, rest)
        elif keyword == "pattern":
            name = self.new_name(first, rest)
            self.phrase = self.score.patterns[name] = Phrase(rest[0])
            self.extend(self.phrase, rest[1:])
        elif keyword == "instrument":
            self.instrument(first, rest)
        elif keyword in _KEYWORDS:
            self.setting(keyword, first, rest)
        else:
            fix = suggest(keyword, [*_KEYWORDS, *CHANNELS])
            if setting := re.match(r"(tempo|priority)\W+(\d+)", keyword):
                fix = f"write `{setting[1]} {setting[2]}`"
            elif not keyword.isalpha() and not keyword.startswith("pulse"):
                fix = "indent a line that continues a pattern or a channel; begin a comment with #"
            raise first.error(f"a line cannot start with {first}", fix)

    def setting(self, keyword: str, word: Word, values: list[Word]) -> None:
        if keyword in self.settings:
            raise word.error(f"{keyword} is given twice", "remove one")
        self.settings.add(keyword)
        if keyword == "loop":
            if values:
                raise values[0].error(
                    "loop takes no value", "indent the line to continue a channel"
                )
            self.score.loops = True
        elif len(values) != 1:
            raise word.error(f"{keyword} takes one number", f"write `{keyword} 8`")
        elif keyword == "tempo":
            self.score.tempo = values[0].number(values[0].text, "tempo in frames a step", 1, 255)
        elif self.effect:
            self.score.priority = values[0].number(values[0].text, keyword, 0, 255)
        else:
            raise word.error("a song has no priority", "remove it, or list the file in [effects]")

    def new_name(self, keyword: Word, words: list[Word]) -> str:
        if not words:
            raise keyword.error(f"{keyword} needs a name", "write one after it")
        word, name = words[0], words[0].text.removesuffix(":")
        if not re.fullmatch(_NAME, name):
            fix = "use letters, digits and underscores, and put a space after the colon"
            raise word.error(f"{word} cannot be a name", fix)
        if Pitch.parse(name) or name in _KEYWORDS:
            meaning = "a note" if Pitch.parse(name) else "a keyword"
            raise word.error(f"'{name}' is {meaning}, so it cannot be a name", "choose another")
        if name in self.instruments or name in self.score.patterns:
            raise word.error(f"'{name}' is defined twice", "rename one")
        return name

    def instrument(self, keyword: Word, words: list[Word]) -> None:
        name = self.new_name(keyword, words)
        if len(self.instruments) == MAX_INSTRUMENTS:
            message = f"this is one instrument over the limit of {MAX_INSTRUMENTS}"
            raise keyword.error(message, "remove one")
        for kind in OPTIONS:
            if len(words) > 1 and words[1].text == kind:
                self.instruments[name] = make_instrument(kind, words[2:])
                self.own_notes[name] = own_note(kind, words[2:])
                return
        fix = "write pulse, wave or noise after its name"
        raise words[:2][-1].error(f"instrument '{name}' needs a kind", fix)

    def extend(self, phrase: Phrase, words: list[Word]) -> None:
        phrase.items += [self.item(phrase, word) for word in words]

    def item(self, phrase: Phrase, word: Word) -> Item:
        if word.text == "loop":
            if not any(phrase is channel for channel in self.score.channels.values()):
                raise word.error("a pattern cannot hold the loop point", "move it to the channel")
            return LoopPoint(word)
        if word.text.startswith("@"):
            if word.text[1:] not in self.instruments:
                message = f"{word} is not an instrument defined above"
                raise word.error(message, suggest(word.text[1:], self.instruments))
            return Use(word, self.instruments[word.text[1:]])
        if not (parts := _EVENT.fullmatch(word.text)):
            fix = "write it like C4, F#3:2, C4>G4:8, n20, . or -, with spaces between"
            raise word.error(f"{word} is not a note, a rest, a drum or a pattern", fix)
        steps = word.number(parts["steps"] or "1", "length in steps", 1, MAX_STEPS)
        times = word.number(parts["times"] or "1", "repeat count", 1, MAX_TIMES)
        if parts["gap"]:
            return Event(word, "rest" if parts["gap"] == "." else "hold", steps, times)
        if parts["pitch"]:
            pitch, glide_to = Pitch.parse(parts["pitch"]), Pitch.parse(parts["to"] or "")
            return Event(word, "slur" if parts["slur"] else "note", steps, times, pitch, glide_to)
        return self.named(phrase, word, parts, steps, times)

    def named(
        self, phrase: Phrase, word: Word, parts: re.Match[str], steps: int, times: int
    ) -> Item:
        name = parts["name"]
        shift = word.number(
            parts["semitones"] or "0", "transposition", -MAX_SEMITONES, MAX_SEMITONES
        )
        if drum := self.instruments.get(name):
            if (note := self.own_notes[name]) is None:
                fix = f"write @{name} to use it for the notes that follow, or give it a note="
                raise word.error(f"instrument '{name}' has no note of its own", fix)
            pitch = Pitch(note.number + shift, note.noise)
            return Event(word, "note", steps, times, pitch, drum=drum)
        if name not in self.score.patterns:
            fix = suggest(name, [*self.score.patterns, *self.instruments])
            if re.fullmatch(r"[a-h]b?[0-9]*", name):
                fix = "a note is a letter from A to G, any # or b, and an octave, as in C4"
            raise word.error(f"{word} is not a note, nor a drum or pattern defined above", fix)
        if self.score.patterns[name] is phrase:
            raise word.error(f"pattern '{name}' plays itself", f"write {name}*N where it is used")
        if parts["steps"]:
            raise word.error("a pattern has its own length", f"write {name}*N to repeat it")
        return Call(word, name, shift, times)


def parse_score(text: str, path: Path, effect: bool) -> Score:
    parser = _Parser(effect)
    for words in split_lines(text, path):
        parser.line(words)
    score = parser.score
    if not score.channels:
        fix = "add a line such as `pulse1: C4 E4 G4`"
        raise ForgeError("no channel plays anything", path=path, fix=fix)
    if effect and len(score.channels) > 1:
        label = list(score.channels.values())[1].label
        raise label.error("an effect plays on one channel", "make this a second effect")
    for phrase in [*score.patterns.values(), *score.channels.values()]:
        if not any(isinstance(item, Event | Call) for item in phrase.items):
            raise phrase.label.error(f"{phrase.label} has no notes", "add some, or remove it")
    return score
