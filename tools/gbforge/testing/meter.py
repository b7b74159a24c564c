"""How much of each frame the CPU works, and whether the game kept up."""

from typing import NamedTuple, Self

from gbforge.debuginfo import sm83
from gbforge.debuginfo.flow import reachable
from gbforge.debuginfo.info import DebugInfo
from gbforge.debuginfo.symbols import in_rom, rom_offset
from gbforge.hardware import DISPATCH_CYCLES, FRAME_CYCLES, VBLANK_VECTOR
from gbforge.testing.console import Console
from gbforge.testing.hardware import HALT, LCD_ON, LCDC

_VSYNC_NAMES = ("_vsync", "_wait_vbl_done")
# The VBlank interrupt waits for the running instruction, or for a short critical section.
_JITTER_CYCLES = 1140


class Frame(NamedTuple):
    number: int
    """`gb.frame` at its end."""
    busy: int
    """M-cycles in which the CPU was not halted, interrupts included."""
    dropped: bool
    """The LCD showed the whole frame, and the game did not get to `vsync()` in it."""


class FrameMeter:
    """Measures from its creation to `stop()`, or the end of its `with` block.

    Without a `vsync` symbol, a frame counts as dropped when the CPU never halted in it.
    """

    def __init__(self, console: Console, debug: DebugInfo) -> None:
        self.frames: list[Frame] = []
        self._console = console
        self._halts: set[int] = set()
        self._hooks = [console.add_hook(vector, self._wake) for vector in console.emulator.vectors]
        self._hooks += [console.on_frame(self._end_frame), console.on_jump(self._begin_frame)]
        vsync = next((debug.labels[name] for name in _VSYNC_NAMES if name in debug.labels), None)
        self._knows_vsync = vsync is not None
        if vsync is not None:
            self._hooks.append(console.add_hook(vsync, self._vsync))
        for address in _vsync_halts(debug):
            self._watch_halt(address)
        self._begin_frame()

    @property
    def dropped(self) -> list[int]:
        """The numbers of the dropped frames."""
        return [frame.number for frame in self.frames if frame.dropped]

    @property
    def worst(self) -> Frame:
        return max(self.frames, key=lambda frame: frame.busy)

    @property
    def mean(self) -> float:
        return sum(frame.busy for frame in self.frames) / len(self.frames)

    def stop(self) -> None:
        for hook in self._hooks:
            hook.remove()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def _watch_halt(self, address: int) -> None:
        if address not in self._halts and in_rom(address):
            self._halts.add(address)
            self._hooks.append(self._console.add_hook(address, self._halt))

    def _begin_frame(self) -> None:
        emulator = self._console.emulator
        self._began = self._console.game_cycles
        self._idle = 0
        self._halted_at = self._began if emulator.cpu.halted else None
        self._kept_up = emulator.cpu.PC != VBLANK_VECTOR and bool(emulator.cpu.halted)

    def _vsync(self) -> None:
        self._kept_up |= not self._console.calling

    def _halt(self) -> None:
        if not self._console.calling:
            self._halted_at = self._console.game_cycles + 1
            self._kept_up |= not self._knows_vsync

    def _wake(self) -> None:
        console = self._console
        if console.calling:
            return
        if self._halted_at is not None:
            self._idle += max(console.game_cycles - DISPATCH_CYCLES - self._halted_at, 0)
            self._halted_at = None
        else:
            self._learn_halt()

    def _learn_halt(self) -> None:
        """Any other `halt` is known by an interrupt that returns to just after one."""
        emulator = self._console.emulator
        address = emulator.mapped(emulator.word(emulator.cpu.SP) - 1 & 0xFFFF)
        if in_rom(address) and _is_lone_halt(emulator.image, rom_offset(address)):
            self._watch_halt(address)
            self._kept_up |= not self._knows_vsync

    def _end_frame(self) -> None:
        console = self._console
        emulator = console.emulator
        now = console.game_cycles
        if self._halted_at is not None and emulator.cpu.halted:
            self._idle += now - self._halted_at
        length = now - self._began
        whole = FRAME_CYCLES << emulator.internals.board.double_speed
        shown = abs(length - whole) < _JITTER_CYCLES and console.memory[LCDC] & LCD_ON
        dropped = bool(shown and not self._kept_up and not emulator.internals.lcd.first_frame)
        self.frames.append(Frame(console.frame, length - self._idle, dropped))
        self._begin_frame()


def _vsync_halts(debug: DebugInfo) -> set[int]:
    starts = [debug.labels[name] for name in _VSYNC_NAMES if name in debug.labels]
    return {at for at, found in reachable(debug.rom, starts).items() if found.code == HALT}


def _is_lone_halt(rom: bytes, offset: int) -> bool:
    """Whether the byte is 0x76 and cannot be the operand of an instruction just before it."""
    before = (sm83.decode(rom, max(offset - back, 0), 0).opcode.length > back for back in (1, 2))
    return rom[offset] == HALT and not any(before)
