"""A Score as the byte code that rom_src/engine/src/audio_voice.s describes."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from gbforge.assets.audio.arrange import Arranger, Step
from gbforge.assets.audio.instruments import make_instrument
from gbforge.assets.audio.model import (
    CHANNELS,
    MAX_INSTRUMENTS,
    Call,
    Instrument,
    LoopPoint,
    Score,
    Use,
)
from gbforge.assets.audio.words import Word
from gbforge.hardware import BANK_BYTES

NOTES = 84
OP_NOTE, OP_SLUR = 0, NOTES
OP_REST, OP_HOLD, OP_CALL, OP_RETURN, OP_JUMP, OP_END, OP_LONG_LENGTH, OP_INSTRUMENT = range(
    2 * NOTES, 2 * NOTES + 8
)
PLAIN_TONES = len(set(CHANNELS.values()))
OP_LENGTH = OP_INSTRUMENT + MAX_INSTRUMENTS + PLAIN_TONES
OPS = {"note": OP_NOTE, "slur": OP_SLUR, "rest": OP_REST, "hold": OP_HOLD}

LONGEST_SHORT_LENGTH = 256 - OP_LENGTH
LONGEST_LENGTH = 255
INSTRUMENT_BYTES = 4
SHAPE_BYTES = 16

Part = Step | Use | Call | LoopPoint


class Sound(Struct, frozen=True):
    kind: Literal["song", "effect"]
    code: bytes
    frames: int


class _Routine(Struct, frozen=True):
    address: int
    frames: int
    last_instrument: Instrument | None


def _joined(parts: Iterable[Part]) -> Iterator[Part]:
    """Folds each hold, and each rest after a rest, into the step before it."""
    waiting: Step | None = None
    for part in parts:
        if (
            waiting
            and isinstance(part, Step)
            and (part.action == "hold" or part.action == waiting.action == "rest")
        ):
            waiting = replace(waiting, frames=waiting.frames + part.frames)
            continue
        if waiting:
            yield waiting
        waiting = part if isinstance(part, Step) else None
        if not waiting:
            yield part
    if waiting:
        yield waiting


class _Stream:
    """Code being written, and what the driver is known to hold at its end."""

    def __init__(self, instruments: dict[Instrument, int], start: int) -> None:
        self.instruments = instruments
        self.start = start
        self.code = bytearray()
        self.frames = 0
        self.length: int | None = None
        self.instrument: Instrument | None = None
        self.wanted: Instrument | None = None

    def select_instrument(self) -> None:
        if self.wanted and self.wanted != self.instrument:
            number = self.instruments.setdefault(self.wanted, len(self.instruments))
            self.code.append(OP_INSTRUMENT + number)
            self.instrument = self.wanted

    def add(self, part: Step | Use) -> None:
        if isinstance(part, Use):
            self.wanted = part.instrument
            return
        if part.note is not None:
            self.select_instrument()
        op = OPS[part.action] + (part.note or 0)
        self.frames += part.frames
        left = part.frames
        while left:
            length = min(left, LONGEST_LENGTH)
            if length != self.length:
                short = length <= LONGEST_SHORT_LENGTH
                self.code += bytes([OP_LENGTH + length - 1] if short else [OP_LONG_LENGTH, length])
            self.code.append(op)
            self.length, op, left = length, OP_HOLD, left - length
            self.check_size(part.word)

    def offset_to(self, address: int) -> None:
        after = self.start + len(self.code) + 2
        self.code += ((address - after) % 0x10000).to_bytes(2, "little")

    def check_size(self, word: Word) -> None:
        if self.start + len(self.code) > BANK_BYTES:
            raise word.error(
                f"the sound passes the {BANK_BYTES:,} bytes of a ROM bank here",
                "use patterns for what repeats, or split the song",
            )


class _Encoder:
    def __init__(self, score: Score) -> None:
        self.score = score
        self.arranger = Arranger(score)
        self.instruments: dict[Instrument, int] = {}
        self.routines: dict[tuple[str, str, int], _Routine] = {}
        self.code = bytearray()

    def routine(self, call: Call, channel: str) -> tuple[_Routine, int]:
        """A pattern's code, and the semitones that the driver must add to it."""
        steps = self.arranger.pattern(call, channel)
        notes = [step.note for step in steps if isinstance(step, Step) and step.note is not None]
        # A pattern may be written outside the range and only be played transposed into it.
        built_in = 0 if all(0 <= note < NOTES for note in notes) else call.semitones
        key = (call.pattern, CHANNELS[channel], built_in)
        if key not in self.routines:
            stream = _Stream(self.instruments, len(self.code))
            for part in _joined(steps):
                assert isinstance(part, Step | Use)
                if isinstance(part, Step) and part.note is not None:
                    part = replace(part, note=part.note + built_in)
                stream.add(part)
            stream.select_instrument()
            self.routines[key] = _Routine(stream.start, stream.frames, stream.wanted)
            self.code += stream.code + bytes([OP_RETURN])
        return self.routines[key], call.semitones - built_in

    def channel(self, name: str) -> tuple[int, int, int]:
        """Adds a channel's code. Returns its address, and its frames before and in the loop."""
        parts = list(_joined(self.arranger.channel(name)))
        calls = {(part.pattern, part.semitones): part for part in parts if isinstance(part, Call)}
        routines = {key: self.routine(call, name) for key, call in calls.items()}
        stream = _Stream(self.instruments, len(self.code))
        stream.wanted = make_instrument(CHANNELS[name], [])
        loop_point: LoopPoint | None = None
        loop_address, intro_frames = stream.start, 0
        for part in parts:
            if isinstance(part, LoopPoint):
                self.check_loop_point(part, loop_point)
                loop_point, intro_frames = part, stream.frames
                loop_address = stream.start + len(stream.code)
                stream.length = stream.instrument = None
            elif isinstance(part, Call):
                routine, semitones = routines[part.pattern, part.semitones]
                if not isinstance(self.arranger.pattern(part, name)[0], Use):
                    stream.select_instrument()
                stream.code += bytes([OP_CALL, semitones % 256, part.times])
                stream.offset_to(routine.address)
                stream.check_size(part.word)
                stream.frames += routine.frames * part.times
                stream.length = None
                if routine.last_instrument:
                    stream.instrument = stream.wanted = routine.last_instrument
            else:
                stream.add(part)
        if loop_point and stream.frames == intro_frames:
            raise loop_point.word.error("nothing follows the loop point", "move it earlier")
        stream.code.append(OP_JUMP if self.score.loops else OP_END)
        if self.score.loops:
            stream.offset_to(loop_address)
        self.code += stream.code
        return stream.start, intro_frames, stream.frames - intro_frames

    def check_loop_point(self, point: LoopPoint, earlier: LoopPoint | None) -> None:
        if earlier:
            raise point.word.error("the channel already has a loop point", "remove one")
        if not self.score.loops:
            fix = "add a line with only `loop` on it, not indented"
            raise point.word.error("this is a loop point, but the sound does not loop", fix)

    def instrument_table(self) -> bytes:
        shapes = list(dict.fromkeys(each.shape for each in self.instruments if each.shape))
        table = bytearray()
        for number, each in enumerate(self.instruments):
            extra = each.sweep
            if each.shape:
                skipped = shapes.index(each.shape) * SHAPE_BYTES // INSTRUMENT_BYTES
                extra = len(self.instruments) - number + skipped
            table += bytes([extra, each.length, each.envelope, each.flags])
        return bytes(table) + b"".join(shapes)


def _check_in_step(score: Score, loop_frames: dict[str, int]) -> None:
    (first, expected), *others = loop_frames.items()
    for name, frames in others:
        if frames != expected:
            raise score.channels[name].label.error(
                f"{name} loops after {frames // score.tempo} steps and {first} after "
                f"{expected // score.tempo}, so they would drift apart",
                "make them equally long, with rests or repeats",
            )


def encode(score: Score, kind: Literal["song", "effect"]) -> Sound:
    encoder = _Encoder(score)
    channels = {name: encoder.channel(name) for name in score.channels}
    if score.loops:
        _check_in_step(score, {name: frames for name, (_, _, frames) in channels.items()})
    table = encoder.instrument_table()
    if kind == "song":
        header, listed = b"", list(CHANNELS)
    else:
        listed = list(channels)
        header = bytes([list(CHANNELS).index(listed[0]), score.priority])
    code_start = len(header) + 2 * len(listed) + len(table)
    for name in listed:
        header += (code_start + channels[name][0] if name in channels else 0).to_bytes(2, "little")
    frames = max(intro + looped for _, intro, looped in channels.values())
    return Sound(kind, header + table + encoder.code, frames)
