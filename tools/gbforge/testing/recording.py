"""Recordings: everything done to a console since power-on, as text. See docs/recordings.md."""

import base64
import binascii
import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from gbforge.debuginfo.symbols import format_address
from gbforge.errors import ForgeError, suggest
from gbforge.files import read_text, write_whole
from gbforge.testing.errors import BadValueError
from gbforge.testing.hardware import BUTTONS, MODELS, Model

HEADER = "gbforge recording"
VERSION = 1
DEFAULT_RAM_SEED = 1
DEFAULT_CALL_FRAMES = 3600
MAX_FRAMES = 100_000_000
MAX_BATTERY_BYTES = 128 * 1024
MAX_RECORDING_BYTES = 64 * 2**20

_NUMBER = r"([0-9]{1,20})"
_PLACE = r"([0-9a-f]{2,3}:[0-9a-f]{4})"
_BYTES = r"((?:[0-9a-f]{2})+)"
_FORMS = {
    "model": (f"({'|'.join(MODELS)})", "model dmg"),
    "ram-seed": (r"(-?[0-9]{1,20}|none)", "ram-seed 1"),
    "battery": (r"(\S+)", "battery eJwDAAAAAAE="),
    "write": (f"{_PLACE} {_BYTES}", "write 00:C0A0 05FF"),
    "reach": (f"{_PLACE} {_NUMBER}", "reach 00:0213 52668"),
    "call": (
        f"{_PLACE} ([01]) ([0-9a-f]{{10}}) {_BYTES}(?: {_NUMBER})?",
        "call 01:0213 1 0300000004 4B01 600",
    ),
    "power-cycle": ("", "power-cycle"),
}


@dataclass(frozen=True)
class Play:
    frames: int
    buttons: frozenset[str] = frozenset()

    def __str__(self) -> str:
        return f"{self.frames} {'+'.join(name for name in BUTTONS if name in self.buttons) or '-'}"


@dataclass(frozen=True)
class Write:
    address: int
    data: bytes

    def __str__(self) -> str:
        return f"write {format_address(self.address)} {self.data.hex().upper()}"


@dataclass(frozen=True)
class Reach:
    """Run into the frame, until `address` is reached at `cycle` or later."""

    address: int
    cycle: int

    def __str__(self) -> str:
        return f"reach {format_address(self.address)} {self.cycle}"


@dataclass(frozen=True)
class Call:
    address: int
    """Its bank is mapped during the call, unless that is 0."""
    interrupts: bool
    registers: bytes
    """A, B, C, D and E."""
    stack: bytes
    """What is pushed, from the return address up."""
    max_frames: int = DEFAULT_CALL_FRAMES

    def __str__(self) -> str:
        values = f"{self.registers.hex()} {self.stack.hex()}".upper()
        limit = "" if self.max_frames == DEFAULT_CALL_FRAMES else f" {self.max_frames}"
        return f"call {format_address(self.address)} {self.interrupts:d} {values}{limit}"


@dataclass(frozen=True)
class PowerCycle:
    def __str__(self) -> str:
        return "power-cycle"


Event = Play | Write | Reach | Call | PowerCycle


def button_set(names: Iterable[str]) -> frozenset[str]:
    buttons = frozenset(str(name).lower() for name in names)
    if unknown := buttons.difference(BUTTONS):
        name = min(unknown)
        raise BadValueError(f"there is no button '{name}'", fix=suggest(name, BUTTONS))
    return buttons


@dataclass(frozen=True)
class Recording:
    events: tuple[Event, ...] = ()
    model: Model | None = None
    """None when it plays on either."""
    ram_seed: int | None = DEFAULT_RAM_SEED
    battery: bytes | None = None

    @property
    def frames(self) -> int:
        return sum(event.frames for event in self.events if isinstance(event, Play))

    def __str__(self) -> str:
        lines = [f"{HEADER} {VERSION}"]
        if self.model:
            lines.append(f"model {self.model}")
        lines.append(f"ram-seed {'none' if self.ram_seed is None else self.ram_seed}")
        if self.battery is not None:
            lines.append(f"battery {base64.b64encode(zlib.compress(self.battery)).decode()}")
        # A file without input is refused, as it is most likely the wrong file.
        return "\n".join([*lines, *map(str, self.events or [Play(0)]), ""])

    def save(self, path: Path | str) -> None:
        write_whole(Path(path), str(self))

    @staticmethod
    def load(path: Path | str) -> Recording:
        return Recording.parse(read_text(Path(path), MAX_RECORDING_BYTES), Path(path))

    @staticmethod
    def of(source: Recording | Path | str) -> Recording:
        return source if isinstance(source, Recording) else Recording.load(source)

    @staticmethod
    def parse(text: str, path: Path | None = None) -> Recording:
        reader = _Reader()
        for number, line in enumerate(text.split("\n"), 1):
            try:
                if words := line.partition("#")[0].split():
                    reader.read(words)
            except ForgeError as error:
                error.path, error.line, error.excerpt = path, number, line[:120]
                raise
        if not reader.events:
            raise ForgeError(
                "the recording has no input", path=path, fix="add a line such as '60 right+a'"
            )
        return Recording(tuple(reader.events), reader.model, reader.ram_seed, reader.battery)


class _Reader:
    def __init__(self) -> None:
        self.events: list[Event] = []
        self.model: Model | None = None
        self.ram_seed: int | None = DEFAULT_RAM_SEED
        self.battery: bytes | None = None
        self._frames = 0
        self._settings: set[str] = set()

    def read(self, words: list[str]) -> None:
        keyword, rest = words[0].lower(), " ".join(words[1:])
        if re.fullmatch(_NUMBER, keyword):
            self._play(int(keyword), rest)
        elif version := re.fullmatch(f"{HEADER} {_NUMBER}", f"{keyword} {rest}", re.IGNORECASE):
            if int(version[1]) > VERSION:
                raise ForgeError(
                    f"the recording is version {version[1]} and this gbforge reads {VERSION}",
                    fix="upgrade gbforge",
                )
        elif keyword not in _FORMS:
            raise ForgeError(
                f"'{words[0][:40]}' is neither a number of frames nor a command",
                fix=f"write frames and buttons, as in '60 right+a', or {suggest(keyword, _FORMS)}",
            )
        elif found := re.fullmatch(_FORMS[keyword][0], rest, re.IGNORECASE | re.ASCII):
            self._command(keyword, found.groups())
        else:
            raise ForgeError(
                f"cannot read this '{keyword}' line", fix=f"write it like '{_FORMS[keyword][1]}'"
            )

    def _play(self, frames: int, buttons: str) -> None:
        self._frames += frames
        if self._frames > MAX_FRAMES:
            raise ForgeError(
                f"the recording reaches {self._frames:,} frames and the limit is {MAX_FRAMES:,}",
                fix="shorten it; a second is 60 frames",
            )
        names = [] if buttons == "-" else re.findall(r"[^\s+,]+", buttons)
        self.events.append(Play(frames, button_set(names)))

    def _command(self, keyword: str, values: tuple[str, ...]) -> None:
        if keyword == "power-cycle":
            self.events.append(PowerCycle())
        elif keyword in ("model", "ram-seed", "battery"):
            self._setting(keyword, values[0])
        elif keyword == "write":
            self.events.append(Write(_address(values[0]), bytes.fromhex(values[1])))
        elif keyword == "reach":
            self.events.append(Reach(_address(values[0]), int(values[1])))
        else:
            self.events.append(_call(*values))

    def _setting(self, keyword: str, value: str) -> None:
        if self.events or keyword in self._settings:
            raise ForgeError(
                f"'{keyword}' describes the console at power-on",
                fix="give it once, above the first line of input",
            )
        self._settings.add(keyword)
        if keyword == "model":
            self.model = "cgb" if value.lower() == "cgb" else "dmg"
        elif keyword == "ram-seed":
            self.ram_seed = None if value.lower() == "none" else int(value)
        else:
            self.battery = _unpack(value)


def _address(text: str) -> int:
    return int(text.replace(":", ""), 16)


def _call(place: str, interrupts: str, registers: str, stack: str, frames: str | None) -> Call:
    return Call(
        _address(place),
        interrupts == "1",
        bytes.fromhex(registers),
        bytes.fromhex(stack),
        min(int(frames or DEFAULT_CALL_FRAMES), MAX_FRAMES),
    )


def _unpack(text: str) -> bytes:
    damaged = ForgeError("the saved game on this line is damaged", fix="record the game again")
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.b64decode(text, validate=True), MAX_BATTERY_BYTES + 1)
    except binascii.Error, ValueError, zlib.error:
        raise damaged from None
    if not unpacker.eof or len(data) > MAX_BATTERY_BYTES:
        raise damaged
    return data
