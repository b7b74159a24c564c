"""A Score's phrases as steps that the driver can play, checked against each channel's range."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from gbforge.assets.audio.model import (
    CHANNELS,
    Call,
    Event,
    Instrument,
    Item,
    Kind,
    LoopPoint,
    Pitch,
    Score,
    Use,
)
from gbforge.assets.audio.words import Word

MAX_EVENTS = 50_000
"""Several times what fits a ROM bank."""
MAX_NESTING = 32

RANGES: dict[Kind, range] = {"pulse": range(24, 108), "wave": range(12, 96), "noise": range(60)}


class Step(Struct, frozen=True):
    word: Word
    action: Literal["note", "slur", "rest", "hold"]
    frames: int
    note: int | None = None
    """Counted from the channel's lowest. Not yet checked, as a call may transpose it."""


Flat = list[Step | Use]


class Arranger:
    """The driver has one level of calls, so patterns within patterns are written out."""

    def __init__(self, score: Score) -> None:
        self.score = score
        self.events = 0
        self.patterns: dict[tuple[str, str], Flat] = {}
        self.checked: set[tuple[str, str, int]] = set()

    def channel(self, name: str) -> Iterator[Step | Use | Call | LoopPoint]:
        for item in self.score.channels[name].items:
            if isinstance(item, Call):
                if (key := (name, item.pattern, item.semitones)) not in self.checked:
                    self.checked.add(key)
                    body = self.pattern(item, name)
                    self.spend(item.word, len(body) // 16)
                    _check(body, name, item)
                yield item
            elif isinstance(item, LoopPoint):
                yield item
            else:
                steps = self.flatten(item, name, 0)
                _check(steps, name, None)
                yield from steps

    def pattern(self, call: Call, channel: str, depth: int = 0) -> Flat:
        key = (call.pattern, CHANNELS[channel])
        if key not in self.patterns:
            if depth == MAX_NESTING:
                message = f"patterns nest more than {MAX_NESTING} deep"
                raise call.word.error(message, "write some of them out")
            items = self.score.patterns[call.pattern].items
            self.patterns[key] = [
                step for item in items for step in self.flatten(item, channel, depth + 1)
            ]
        return self.patterns[key]

    def flatten(self, item: Item, channel: str, depth: int) -> Flat:
        assert not isinstance(item, LoopPoint)
        if isinstance(item, Use):
            return [item]
        once: Flat
        if isinstance(item, Call):
            once = [
                replace(step, note=step.note + item.semitones)
                if isinstance(step, Step) and step.note is not None
                else step
                for step in self.pattern(item, channel, depth)
            ]
        else:
            once = [Use(item.word, item.drum)] if item.drum else []
            once += _steps(item, item.steps * self.score.tempo, channel)
        self.spend(item.word, len(once) * item.times)
        return once * item.times

    def spend(self, word: Word, events: int) -> None:
        self.events += events
        if self.events > MAX_EVENTS:
            raise word.error(
                f"this makes more than {MAX_EVENTS:,} notes, far more than fit a ROM bank",
                "repeat patterns from a channel, where they are stored once, or split the song",
            )


def _note(event: Event, pitch: Pitch, channel: str) -> int:
    if pitch.noise != (channel == "noise"):
        fix = "use n0 to n59 on the noise channel, and note names on the others"
        raise event.word.error(f"{channel} cannot play {pitch}", fix)
    return pitch.number - RANGES[CHANNELS[channel]].start


def _steps(event: Event, frames: int, channel: str) -> list[Step]:
    if event.pitch is None:
        return [Step(event.word, event.action, frames)]
    first = _note(event, event.pitch, channel)
    if event.glide_to is None:
        return [Step(event.word, event.action, frames, first)]
    if frames == 1:
        raise event.word.error("a glide needs at least two frames", "give it a length, such as :8")
    distance = _note(event, event.glide_to, channel) - first
    stairs = min(frames, abs(distance) + 1)
    notes = [first + round(distance * stair / max(1, stairs - 1)) for stair in range(stairs)]
    # The longer stairs come first, since each change of length costs a byte.
    short, longer = divmod(frames, stairs)
    return [
        Step(event.word, "slur" if stair else event.action, short + (stair < longer), note)
        for stair, note in enumerate(notes)
    ]


def _check_instrument(word: Word, instrument: Instrument, channel: str) -> None:
    if instrument.kind != CHANNELS[channel]:
        message = f"{word} is a {instrument.kind} instrument, and this is played on {channel}"
        raise word.error(message, f"use a {CHANNELS[channel]} instrument")
    if instrument.sweep and channel != "pulse1":
        raise word.error(f"{word} has a sweep, which {channel} lacks", "play it on pulse1")


def _check(steps: Flat, channel: str, call: Call | None) -> None:
    limits, noise = RANGES[CHANNELS[channel]], channel == "noise"
    for step in steps:
        if isinstance(step, Use):
            _check_instrument(step.word, step.instrument, channel)
        elif step.note is not None:
            number = limits.start + step.note + (call.semitones if call else 0)
            if number not in limits:
                through = f" through {call.word} on line {call.word.line}" if call else ""
                raise step.word.error(
                    f"{step.word} reaches {Pitch(number, noise)}{through}, and {channel} plays "
                    f"{Pitch(limits[0], noise)} to {Pitch(limits[-1], noise)}",
                    "move it into that range",
                )
