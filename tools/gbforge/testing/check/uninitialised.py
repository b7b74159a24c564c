"""Behaviour that depends on what RAM held at power-on.

The same input is played again with RAM full of 0x00 and of 0xFF, so that every bit differs from
the random run once. If the game then looks or sounds different, halving the filled part finds a
byte that matters.
"""

import contextlib
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from gbforge.debuginfo.info import DebugInfo, Variable
from gbforge.debuginfo.types import Bool, Float, Integer
from gbforge.hardware import BANKED_WRAM, HRAM, OAM, SAVE_RAM, WRAM
from gbforge.testing.check.culprit import blame_first_reader
from gbforge.testing.check.findings import Finding
from gbforge.testing.check.replay import Stop, console_for, play_to
from gbforge.testing.errors import CrashError, FrameLimitError
from gbforge.testing.gameboy import GameBoy
from gbforge.testing.hardware import (
    BGP,
    LCDC,
    OBP0,
    OBP1,
    OCPD,
    OCPS,
    SAVE_BANK_BYTES,
    SCX,
    SCY,
    WRAM_BANK_BYTES,
    WX,
    WY,
)
from gbforge.testing.recording import Recording

_FILLS = (0x00, 0xFF)
_PALETTE_BYTES = 64
_SOUND = slice(0xFF10, 0xFF27)
_VIDEO_SETTINGS = (LCDC, SCY, SCX, BGP, OBP0, OBP1, WY, WX)
_CLOCK_JITTER_CYCLES = 8
_LASTING_FRAMES = 8


class Moment(NamedTuple):
    """What can be told of a console as a frame ends."""

    picture: int
    registers: bytes
    variables: bytes
    cycles: int
    pressed: bool


def observer(gb: GameBoy) -> Callable[[], Moment]:
    """A function that gives the present moment of `gb`, which must be drawing its frames."""
    bus, ram = gb.emulator.pyboy.memory, gb.emulator.internals.work_ram
    screen = gb.emulator.pyboy.screen.ndarray
    offsets = [offset for each in _scalars(gb.debug) for offset in _offsets(each)]
    started = not gb.debug.has_function("main")
    if not started:
        # Until the start-up code has cleared them, variables hold the noise itself.

        def start() -> None:
            nonlocal started
            started = True

        def jumped() -> None:
            nonlocal started
            started = False

        gb.hook("main", start)
        gb.on_jump(jumped)

    def moment() -> Moment:
        registers = bytes(bus[_SOUND] + [bus[address] for address in _VIDEO_SETTINGS])
        variables = bytes([ram[offset] for offset in offsets]) if started else b""
        return Moment(zlib.crc32(screen), registers, variables, gb.cycles, bool(gb.buttons))

    return moment


def _scalars(info: DebugInfo) -> list[Variable]:
    """The linker's plain variables. An array or a struct may rightly hold unused noise."""
    areas = [area for area in info.record.areas if area.bank == 0] if info.record else []
    return [
        each
        for each in info.variables
        if isinstance(each.type, Integer | Bool | Float)
        and each.address in WRAM
        and any(area.start <= each.address < area.start + area.size for area in areas)
    ]


def _offsets(variable: Variable) -> range:
    return range(variable.address - WRAM.start, variable.address - WRAM.start + variable.size)


class _Region(NamedTuple):
    name: str
    address: int
    size: int
    fix: str


class _Difference(NamedTuple):
    frame: int
    what: str


class _Experiment:
    """Cells number every byte of every region, with save RAM last."""

    def __init__(self, rom: Path, recording: Recording, reference: list[Moment]) -> None:
        self.rom, self.recording, self.reference = rom, recording, reference
        with console_for(rom, recording) as gb:
            inside = gb.emulator.internals
            self.scalars = _scalars(gb.debug)
            unset = "give it a value before it is read; a local variable starts with none"
            self.regions = [
                _Region("WRAM", WRAM.start, len(inside.work_ram), unset),
                _Region("HRAM", HRAM.start, len(inside.high_ram), unset),
                _Region("OAM", OAM.start, len(inside.oam), "clear OAM before showing objects"),
                _Region(
                    "object palette RAM",
                    0,
                    _PALETTE_BYTES if gb.model == "cgb" else 0,
                    "load each palette that objects use, with set_sprite_palette",
                ),
                _Region(
                    "save RAM",
                    SAVE_RAM.start,
                    0 if recording.battery else len(inside.save_ram),
                    "trust a save only if its signature and checksum are right: 0x00 and 0xFF "
                    "bytes must fail that test",
                ),
            ]
        self.cells = sum(region.size for region in self.regions)
        self.console_cells = self.cells - self.regions[-1].size

    def play(
        self, value: int, cells: range, frames: int, judge: Callable[[int, Moment], str | None]
    ) -> _Difference | None:
        """The first frame of which `judge` says something, with `cells` set to `value`."""
        found = None
        with console_for(self.rom, self.recording, render=True) as gb:
            moment = observer(gb)

            def compare() -> None:
                nonlocal found
                if what := judge(gb.frame - 1, moment()):
                    found = _Difference(gb.frame, what)
                    raise Stop

            self._fill(gb, value, cells)
            gb.on_jump(lambda: self._fill(gb, value, cells[: self.console_cells - cells.start]))
            gb.on_frame(compare)
            try:
                # A recording's own addresses and cycle counts may not fit another run.
                with contextlib.suppress(Stop, FrameLimitError):
                    play_to(gb, self.recording, frames)
            except CrashError:
                found = _Difference(gb.frame + 1, "the program crashes")
        return found

    def strictly(self, index: int, moment: Moment) -> str | None:
        wanted = self.reference[index]
        if moment.picture != wanted.picture:
            return "the picture differs"
        if moment.registers != wanted.registers:
            return "the sound or video registers differ"
        names = (each.name for each in self.scalars for _ in range(each.size))
        for name, ours, theirs in zip(names, moment.variables, wanted.variables, strict=False):
            if ours != theirs:
                return f"`{name}` differs"
        return None

    def new_pictures(self) -> Callable[[int, Moment], str | None]:
        """The judge for save RAM, where rightly rejecting noise can take more or less time.

        So only a lasting picture that the first run never showed counts. And once the runs are
        out of step, the same buttons no longer play the same game.
        """
        known = {each.picture for each in self.reference}
        out_of_step = pressed = False
        new_frames = 0

        def judge(index: int, moment: Moment) -> str | None:
            nonlocal out_of_step, pressed, new_frames
            wanted = self.reference[index]
            pressed |= moment.pressed
            out_of_step |= abs(moment.cycles - wanted.cycles) > _CLOCK_JITTER_CYCLES
            if out_of_step and pressed:
                raise Stop
            if moment.picture in known:
                out_of_step |= bool(new_frames) or moment.picture != wanted.picture
                new_frames = 0
            else:
                new_frames += 1
            return "the picture differs" if new_frames == _LASTING_FRAMES else None

        return judge

    def region_of(self, cell: int) -> tuple[_Region, int]:
        for region in self.regions:
            if cell < region.size:
                break
            cell -= region.size
        return region, cell

    def _fill(self, gb: GameBoy, value: int, cells: range) -> None:
        inside = gb.emulator.internals
        palettes = memoryview(bytearray(b"\x55" * _PALETTE_BYTES))
        stores = (inside.work_ram, inside.high_ram, inside.oam, palettes, inside.save_ram)
        first = 0
        for region, store in zip(self.regions, stores, strict=True):
            start, stop = max(cells.start - first, 0), min(cells.stop - first, region.size)
            if start < stop:
                store[start:stop] = bytes([value]) * (stop - start)
            if store is palettes:
                for index in range(start, stop):
                    gb.emulator.pyboy.memory[OCPS] = index
                    gb.emulator.pyboy.memory[OCPD] = value
                    gb.emulator.pyboy.memory[OCPS] = 0
            first += region.size


def uninitialised_use(rom: Path, recording: Recording, reference: list[Moment]) -> Finding | None:
    """`reference` is each frame of `recording`, as it was played from random RAM."""
    if not reference:
        return None
    experiment = _Experiment(rom, recording, reference)
    frames = len(reference)
    for value in _FILLS:
        if not experiment.play(value, range(experiment.cells), frames, experiment.strictly):
            continue
        for cells, judge in (
            (range(experiment.console_cells), lambda: experiment.strictly),
            (range(experiment.console_cells, experiment.cells), experiment.new_pictures),
        ):
            if cells and (found := experiment.play(value, cells, frames, judge())):
                return _narrow(experiment, value, cells, judge, found)
    return None


def _narrow(
    experiment: _Experiment,
    value: int,
    cells: range,
    judge: Callable[[], Callable[[int, Moment], str | None]],
    found: _Difference,
) -> Finding | None:
    if experiment.play(value, cells[:0], found.frame, judge()):
        # It differs with RAM unchanged too, as when a cartridge's clock shows the time.
        return None
    harmless, harmful, frames = 0, len(cells), found.frame
    while harmful - harmless > 1:
        middle = (harmless + harmful) // 2
        if difference := experiment.play(value, cells[:middle], frames, judge()):
            harmful, found = middle, difference
        else:
            harmless = middle
    region, offset = experiment.region_of(cells[harmless])
    address, where = _describe(region, offset)
    finding = Finding(
        kind="uninitialised-ram",
        message=f"{found.what} when {where} starts as 0x{value:02X} and not as noise; a real "
        "console starts with unpredictable RAM",
        fix=region.fix,
        model=experiment.recording.model,
        frame=found.frame,
        frames=1,
    )
    if region.name.endswith("RAM") and region.address:
        blame_first_reader(finding, experiment.rom, experiment.recording, address)
    return finding


def _describe(region: _Region, offset: int) -> tuple[int, str]:
    """The CPU address of a byte of `region`, and its name."""
    if not region.address:
        return 0, f"byte {offset} of {region.name}"
    bank, address = 0, region.address + offset
    if region.name == "WRAM" and address >= WRAM.stop:
        bank, address = offset // WRAM_BANK_BYTES, BANKED_WRAM.start + offset % WRAM_BANK_BYTES
    elif region.name == "save RAM":
        bank, address = offset // SAVE_BANK_BYTES, region.address + offset % SAVE_BANK_BYTES
    return address, f"{region.name} at 0x{address:04X}{f' in bank {bank}' if bank else ''}"
