"""One PyBoy, driven from VBlank to VBlank.

PyBoy ends its frames at line 0, where a game is in the middle of its update. Ours end as the
VBlank interrupt is entered: the picture is complete and the game is waiting in `vsync()`, so
its variables are consistent. A frame that takes no VBlank interrupt ends where PyBoy's does.
"""

import atexit
import io
import time
import warnings
import weakref
from dataclasses import dataclass
from typing import Any

from gbforge.debuginfo import sm83
from gbforge.debuginfo.flow import reachable
from gbforge.errors import ForgeError
from gbforge.hardware import BANK_BYTES, ENTRY_POINT, ROM_END, SCREEN_HEIGHT, VBLANK_VECTOR, VECTORS
from gbforge.testing import cartridge, ctrl_c
from gbforge.testing.errors import BadValueError, CrashError
from gbforge.testing.hardware import JOYPAD_INTERRUPT, Model
from gbforge.testing.hooks import Hooks
from gbforge.testing.internals import Internals

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "Using SDL2 binaries")
    from pyboy import PyBoy
    from pyboy.utils import PyBoyException

SAMPLE_RATE = 48_000
DMG_SHADES = (0xFFFFFF, 0xAAAAAA, 0x555555, 0x000000)

_BOOT_FRAMES = 200
_SPIN_SECONDS = 0.015
# PyBoy ranks its INFO messages above CRITICAL, and prints them on standard output.
_LOG_NOTHING = 5
_PADDING = b"\xff\xff"
# 0xFF is `rst $38`, so a CPU that runs into padding comes here.
_PADDING_VECTOR = 0x38


@dataclass(frozen=True)
class State:
    """PyBoy's saved state, and what that leaves out."""

    saved: bytes
    fields: tuple[list[int], list[int], int]
    stopped_at: tuple[int, int] | None
    position: tuple[int, int, bool, int]


class Emulator:
    """Starts at the cartridge's entry point, with the boot ROM behind it."""

    def __init__(self, image: bytes, model: Model) -> None:
        self.image = image
        self.model = model
        self.pyboy = _construct(image, model)
        _alive.add(self)
        self.internals = inside = Internals(self.pyboy)
        self.cpu, self._lcd, self._top = inside.cpu, inside.lcd, inside.top
        self.cpu_fields, self.beam_fields = inside.cpu_fields(), inside.beam_fields()
        self.hooks = Hooks(inside, image)
        self.vectors = _hookable_vectors(image)
        self.frame = 0
        self.drawn_frame = -1
        """The frame whose whole picture is in PyBoy's screen buffer."""
        self.boundary_clock = 0
        """The CPU's clock when the last frame ended."""
        self.last_vblank = 0
        """The last frame that was seen to end in a VBlank interrupt."""
        self.crash_clock = -1
        self.audio: list[bytes] | None = None
        """While this is a list, sound is sampled into it."""
        self._in_vblank = False
        self._drawing = True
        self._running = False
        self._on_main_thread = ctrl_c.install()
        self._last_look: tuple[int, int] | None = None
        self._still_since = 0.0
        self._boot()
        self.first_clock = self.boundary_clock = self.cpu.clocks
        self.power_on_state = self.save()
        if image.startswith(_PADDING, _PADDING_VECTOR):
            self.hooks.add(_PADDING_VECTOR, self._ran_into_padding)

    @property
    def address(self) -> int:
        return self.mapped(self.cpu.PC)

    def mapped(self, address: int) -> int:
        """A CPU address with the ROM bank that is mapped there now."""
        if BANK_BYTES <= address < ROM_END:
            return int(self.internals.cartridge.rom_bank) << 16 | address
        return address

    def word(self, address: int) -> int:
        memory = self.pyboy.memory
        return int(memory[address & 0xFFFF] | memory[address + 1 & 0xFFFF] << 8)

    def set_buttons(self, mask: int) -> None:
        joypad = self.internals.joypad
        if mask & (joypad.buttons << 4 | joypad.directions):
            self.cpu.IF |= JOYPAD_INTERRUPT
        joypad.directions, joypad.buttons = ~mask & 15, ~mask >> 4 & 15

    def run_frame(self, render: bool) -> None:
        """Run to the end of the frame, or until a hook stops the run."""
        if self._in_vblank:
            if self.tick(1, False):
                return
            self._in_vblank, self._drawing = False, True
        if render and self._lcd.LY == 0:
            # PyBoy rewinds its window line only after a frame that it has drawn to the end.
            self.internals.renderer.window_line = -1
        self._drawing &= render
        self.drawn_frame = -1
        self.hooks.add(VBLANK_VECTOR, self._vblank, first=True)
        try:
            stopped = self.tick(1, render)
        finally:
            self.hooks.remove(VBLANK_VECTOR, self._vblank)
        if not stopped:
            self._end_frame()
            self._drawing = True

    def skip_frames(self, count: int) -> None:
        """Run `count` frames unseen and at full speed. `run_frame` must follow."""
        before = self._top.frame_count + self._in_vblank
        self.drawn_frame = -1
        try:
            self.tick(count + self._in_vblank, False)
        except CrashError:
            # PyBoy has counted the frame that crashed.
            before = min(before + (self._lcd.LY < SCREEN_HEIGHT), self._top.frame_count)
            raise
        finally:
            self.frame += self._top.frame_count - before
            self._in_vblank, self._drawing = False, True

    def tick(self, count: int, render: bool) -> bool:
        """Run PyBoy's own frames, and say whether a hook stopped them."""
        if self._running:
            raise BadValueError(
                "a hook's callback cannot run the console",
                fix="stop there with gb.run_to(...) instead, and go on from the test",
            )
        self._running = True
        ctrl_c.running = self._on_main_thread
        tick, lcd, sound = self.pyboy.tick, self._lcd, self.audio is not None
        try:
            while count and not (ctrl_c.pressed and self._on_main_thread):
                tick(1, render, sound)
                # After the LCD is switched on, which ends a frame, PyBoy would have the next read
                # of STAT say that VRAM is free, however much later that came.
                lcd.stat_override = False
                count -= 1
        finally:
            self._running = ctrl_c.running = False
        if ctrl_c.pressed and self._on_main_thread:
            ctrl_c.pressed = self._top.paused = False
            raise KeyboardInterrupt
        if self.audio is not None:
            self.audio.append(self.pyboy.sound.ndarray.tobytes())
        if not self._top.paused:
            return False
        self._top.paused = False
        if error := self.hooks.error:
            self.hooks.error = None
            if isinstance(error, CrashError):
                self.crash_clock = self.cpu.clocks
            raise error
        return True

    def save(self) -> State:
        buffer = io.BytesIO()
        self.pyboy.save_state(buffer)
        low_bank = self.internals.cartridge.low_rom_bank
        return State(
            buffer.getvalue(),
            (self.cpu_fields.save(), self.beam_fields.save(), low_bank),
            self.hooks.stopped_at,
            (self.frame, self.drawn_frame, self._in_vblank, self.boundary_clock),
        )

    def load(self, state: State) -> None:
        self.pyboy.load_state(io.BytesIO(state.saved))
        cpu, beam, self.internals.cartridge.low_rom_bank = state.fields
        self.cpu_fields.load(cpu)
        self.beam_fields.load(beam)
        self.hooks.stopped_at = state.stopped_at
        self.frame, self.drawn_frame, self._in_vblank, self.boundary_clock = state.position
        self._drawing = self._lcd.LY == 0
        self.crash_clock = -1

    def look_for_illegal_opcode(self) -> None:
        """For the watchdog's thread. On an illegal opcode PyBoy spins with its clock stopped."""
        pc = self.cpu.PC
        look = (pc, self.cpu.clocks) if self._running and not self.hooks.current else None
        # A thread that the system has paused in mid-instruction also stands still, perhaps with
        # half of a new PC. Only one that spins uses CPU time meanwhile.
        spent = time.process_time() - time.thread_time()
        if look is None or look != self._last_look:
            self._last_look, self._still_since = look, spent
            return
        if spent - self._still_since < _SPIN_SECONDS or self.hooks.is_hooked(self.mapped(pc)):
            return
        opcode = self.pyboy.memory[pc]
        if pc >= ROM_END and (original := self.hooks.copied_opcode(pc)) is not None:
            self.pyboy.memory[pc] = original
        elif sm83.OPCODES[opcode].flow == "illegal" and look == (self.cpu.PC, self.cpu.clocks):
            message = f"the CPU ran the illegal opcode 0x{opcode:02X}"
            self.hooks.error = CrashError(message, self.mapped(pc))
            self._top.paused = self._lcd.frame_done = True
            self.cpu.bail = True

    def _boot(self) -> None:
        self.hooks.add(ENTRY_POINT, self.hooks.stop)
        self.tick(_BOOT_FRAMES, False)
        self.hooks.remove(ENTRY_POINT, self.hooks.stop)
        self.hooks.stopped_at = None

    def _vblank(self) -> None:
        if self._lcd.LY >= SCREEN_HEIGHT:
            self._in_vblank = True
            self._end_frame()
            self.last_vblank = self.frame
            self.hooks.stop()

    def _end_frame(self) -> None:
        self.frame += 1
        self.boundary_clock = self.cpu.clocks
        if self._drawing:
            self.drawn_frame = self.frame

    def _ran_into_padding(self) -> None:
        origin = self.mapped(self.word(self.cpu.SP) - 1 & 0xFFFF)
        # Stay stuck, as the hardware would, so that every later run fails too.
        self.cpu.PC = origin & 0xFFFF
        self.cpu.SP = self.cpu.SP + 2 & 0xFFFF
        raise CrashError("the CPU ran into unused memory (0xFF, rst 38)", origin)


def _hookable_vectors(image: bytes) -> list[int]:
    """The interrupt vectors, but for unused ones and those that an earlier handler runs across."""
    vectors: list[int] = []
    covered: set[int] = set()
    for vector in VECTORS:
        if vector not in covered and not image.startswith(_PADDING, vector):
            vectors.append(vector)
            # Zeros fill unused vectors, and would seem to run on into the next.
            for address, found in reachable(image, [vector] if image[vector] else []).items():
                covered.update(range(address, address + found.opcode.length))
    return vectors


def _construct(image: bytes, model: Model) -> Any:
    fix = "check that this is a Game Boy ROM, and build it again"
    if len(image) < ROM_END or len(image) % BANK_BYTES:
        raise ForgeError(
            f"the ROM is {len(image):,} bytes, not two or more banks of {BANK_BYTES:,}", fix=fix
        )
    try:
        # Given bytes rather than a path, PyBoy neither reads nor writes a save file.
        pyboy = PyBoy(
            io.BytesIO(image),
            window="null",
            cgb=model == "cgb",
            no_input=True,
            color_palette=DMG_SHADES,
            sound_sample_rate=SAMPLE_RATE,
            log_level=_LOG_NOTHING,
        )
    except PyBoyException as error:
        raise ForgeError(
            f"the ROM cannot be started: {error}",
            fix="give a ROM with a whole header, and no mapper or MBC1, MBC2, MBC3 or MBC5",
        ) from None
    except KeyError:
        code = image[cartridge.RAM_SIZE]
        raise ForgeError(f"0x{code:02X} at 0x149 is no size of RAM", fix=fix) from None
    pyboy.set_emulation_speed(0)
    # PyBoy remakes this image after every tick unless it is read-only, and not every Pillow makes
    # it so. That costs a tenth of a light frame.
    pyboy.screen.image.readonly = 1
    if image[cartridge.TYPE] in cartridge.CLOCK_TYPES:
        # Otherwise the time of day would leak into the run, and no recording would replay.
        pyboy.rtc_lock_experimental(True)
    return pyboy


_alive: weakref.WeakSet[Emulator] = weakref.WeakSet()


@atexit.register
def _stop_all() -> None:
    """Left to itself, PyBoy stops in a destructor, which fails noisily as Python exits."""
    for emulator in _alive:
        emulator.pyboy.stop(save=False)
