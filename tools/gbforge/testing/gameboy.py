"""GameBoy: a console with a ROM in it, driven by the names in that ROM."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gbforge.debuginfo.info import DebugInfo, UnknownNameError
from gbforge.debuginfo.load import load_debug_info
from gbforge.debuginfo.source import sources_of
from gbforge.debuginfo.symbols import canonical
from gbforge.errors import ForgeError, suggest
from gbforge.hardware import BANK_BYTES, ENTRY_POINT, SCREEN_HEIGHT, SCREEN_WIDTH
from gbforge.testing.calls import Invocation
from gbforge.testing.cartridge import models_of
from gbforge.testing.console import Console, Hook
from gbforge.testing.errors import BadValueError, CrashError, FrameLimitError
from gbforge.testing.hardware import Model
from gbforge.testing.hooks import Callback
from gbforge.testing.meter import FrameMeter
from gbforge.testing.profile.tracer import Tracer
from gbforge.testing.recording import DEFAULT_RAM_SEED, Recording, button_set
from gbforge.testing.screen import Screen
from gbforge.testing.values import Place, Scope, View, plain
from gbforge.testing.variables import Variables
from gbforge.testing.whereabouts import whereabouts

_START_UP_FRAMES = 600
_REGISTERS = ("A", "F", "B", "C", "D", "E", "HL", "SP", "PC")


class _Registers:
    __slots__ = ("_console",)
    _console: Console

    def __init__(self, console: Console) -> None:
        object.__setattr__(self, "_console", console)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._console.emulator.cpu, name)

    def __setattr__(self, name: str, value: int) -> None:
        # The view of the CPU would take any name, and change nothing.
        if not hasattr(self._console.emulator.cpu, name):
            raise UnknownNameError(f"there is no register '{name}'", fix=suggest(name, _REGISTERS))
        # As with `GameBoy.pyboy`, no recording holds the change.
        self._console.render = True
        setattr(self._console.emulator.cpu, name, value)


class GameBoy(Console):
    """A console about to run the cartridge's first instruction. It touches no save file.

    `model` is "dmg" unless the cartridge needs a Color. RAM starts as noise made from
    `ram_seed`, like the hardware's, or as zeros when that is None. `battery` is a saved game.
    """

    on_open: ClassVar[list[Callable[[GameBoy], None]]] = []
    """Called with each console that gets an emulator, for the pytest plugin."""
    on_error: ClassVar[list[Callable[[GameBoy], None]]] = []
    """Called when an exception leaves a console's `with` block, before the console is closed."""

    def __init__(
        self,
        rom: Path | str,
        model: Model | None = None,
        ram_seed: int | None = DEFAULT_RAM_SEED,
        *,
        battery: bytes | None = None,
        render: bool = False,
    ) -> None:
        self.rom = Path(rom)
        self.debug: DebugInfo = load_debug_info(self.rom)
        image = self.debug.rom
        model = model or models_of(image)[0]
        bank_variable = self.debug.labels.get("__current_bank")
        try:
            super().__init__(image, Recording((), model, ram_seed, battery), bank_variable)
        except ForgeError as error:
            error.path = self.rom
            raise
        self.render = render
        self.sources = sources_of(self.debug)
        self._scope = Scope(self.memory, self.sources.constant, self.address_of)
        self.vars: Any = Variables(self, self.sources, self._scope, self._start_up)
        self.screen = Screen(self)
        self.call_cycles = 0
        """The M-cycles of the last `call`: entry to return, without interrupts."""
        self._opened()

    def __exit__(self, kind: type | None, *_: object) -> None:
        if kind and issubclass(kind, Exception) and not self.closed:
            for observer in self.on_error:
                observer(self)
        self.close()

    def __repr__(self) -> str:
        state = "closed" if self.closed else f"frame {self.frame}"
        return f"<GameBoy {self.rom.name}, {self.model}, {state}>"

    @property
    def pyboy(self) -> Any:
        """The emulator itself. What is done through it is not recorded; do not `tick` it."""
        # A frame that was not drawn is drawn later from the recording, which would lack this.
        self.render = True
        return self.emulator.pyboy

    @property
    def registers(self) -> Any:
        """The CPU's A, F, B, C, D, E, HL, SP and PC."""
        return _Registers(self)

    def hold(self, *buttons: str) -> None:
        """Put buttons down, beside any that are held already."""
        self.buttons = self.buttons | button_set(buttons)

    def release(self, *buttons: str) -> None:
        """Let go of these buttons, or of all."""
        self.buttons = self.buttons - button_set(buttons) if buttons else frozenset()

    def press(self, *buttons: str, frames: int = 2, then: int = 2) -> None:
        """Hold buttons for `frames`, let go of them, and run `then` frames more."""
        self.hold(*buttons)
        self.step(frames)
        self.buttons = self.buttons - button_set(buttons)
        self.step(then)

    def run_until(self, condition: Callable[[], object], max_frames: int = 600) -> int:
        """Run until `condition()` holds, asking now and after each frame; return the frames run."""
        __tracebackhide__ = True
        first = self.frame
        while not condition():
            if self.emulator.frame - first >= max_frames:
                raise self._explained(
                    FrameLimitError(f"the condition did not hold within {max_frames} frames")
                )
            self._run_frame()
        return self.frame - first

    def run_to(
        self, where: str | int, max_frames: int = 600, when: Callable[[], object] | None = None
    ) -> None:
        """Run until a function or address is next reached, and stop before its first instruction.

        With `when`, pass it by until `when()` holds there.
        """
        __tracebackhide__ = True
        if not self._reach(self._code_address(where), max_frames, when):
            name = where if isinstance(where, str) else self.debug.describe(where)
            message = f"{name} was not reached within {max_frames} frames"
            raise self._explained(FrameLimitError(message))

    def hook(self, where: str | int, callback: Callback) -> Hook:
        """Call `callback()` whenever a function or address is about to run.

        An exception that it raises stops the console there and comes out of the running call.
        """
        return self.add_hook(self._code_address(where), callback)

    def call(
        self,
        name: str,
        *arguments: Any,
        signature: str | None = None,
        bank: int | None = None,
        interrupts: bool = True,
        max_frames: int = 600,
    ) -> Any:
        """Run a C function and return its result. The game then goes on from where it was.

        A pointer argument may be an address, one of `gb.vars`, or a str, bytes, list or dict to
        put on the stack; a list, dict or bytearray is updated with what the function wrote.
        """
        __tracebackhide__ = True
        banks = len(self.rom_bytes) // BANK_BYTES
        if bank is not None and not 0 <= bank < banks:
            raise BadValueError(
                f"there is no ROM bank {bank}", fix=f"give one from 1 to {banks - 1}"
            )
        self._start_up()
        function = self.debug.function(name)
        declared = self.sources.signature(function, signature)
        invocation = Invocation(
            function, declared, self._scope, self.emulator.cpu.SP, self.debug.data_end
        )
        returned = self._call(invocation.prepare(arguments, interrupts, bank, max_frames))
        self.call_cycles = returned.cycles
        return invocation.result(returned)

    def read(self, name: str, c_type: str | None = None) -> Any:
        """A copy of a variable as numbers, lists and dicts; read as `c_type` if that is given."""
        if c_type is None:
            return plain(self.vars[name])
        self._start_up()
        bank, address = divmod(self.address_of(name), 0x10000)
        return plain(Place(self._scope, name, self.sources.parse_type(c_type), address, bank).get())

    def address_of(self, target: str | View) -> int:
        """`bank << 16 | address` of a name, or of an array or struct from `gb.vars`."""
        if isinstance(target, View):
            return canonical((target._place.bank or 0) << 16 | target._place.address)
        try:
            return self.debug.variable(target).address
        except UnknownNameError:
            if not self.debug.has_function(target.rpartition(":")[2]):
                raise
        return self.debug.function(target).start

    @property
    def pixels(self) -> NDArray[np.uint8]:
        """The last frame as 144 rows of 160 RGBA pixels."""
        return np.frombuffer(self._picture(), np.uint8).reshape(SCREEN_HEIGHT, SCREEN_WIDTH, 4)

    def screenshot(self, path: Path | str | None = None) -> Image.Image:
        """The last frame in RGB, also saved to `path` if that is given."""
        image = Image.fromarray(self.pixels[:, :, :3])
        if path is not None:
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            image.save(path)
        return image

    def listen(self, frames: int = 1) -> NDArray[np.int8]:
        """Step, and return the sound: rows of left and right levels from 0 to 60, at 48 kHz."""
        emulator = self.emulator
        pieces: list[bytes] = []
        emulator.audio = pieces
        try:
            self.step(frames)
        finally:
            emulator.audio = None
        return np.frombuffer(b"".join(pieces), np.int8).reshape(-1, 2)

    def meter(self) -> FrameMeter:
        """Start measuring how busy each frame is."""
        return FrameMeter(self, self.debug)

    def profile(self, skip_frames: int = 0) -> Tracer:
        """`with gb.profile() as profile:` counts the cycles of each function in whole frames."""
        return Tracer(self, self.debug, skip_frames)

    def replay(self, recording: Recording | Path | str) -> None:
        """Start again with the recording's model, RAM and saved game, and do all that it did."""
        __tracebackhide__ = True
        recording = Recording.of(recording)
        self._start(recording)
        self._opened()
        self._play(recording.events)

    def play(self, recording: Recording | Path | str) -> None:
        """Do what the recording did, from where this console is now."""
        __tracebackhide__ = True
        self._play(Recording.of(recording).events)

    def where(self) -> str:
        """The frame, the function and C line that are running, and their callers."""
        return whereabouts(self.emulator, self.debug)

    def _opened(self) -> None:
        for observer in self.on_open:
            observer(self)

    def _start_up(self) -> None:
        """C variables and functions mean nothing until the start-up code has run, so run it."""
        emulator = self.emulator
        unstarted = emulator.cpu.PC == ENTRY_POINT and emulator.cpu.clocks == emulator.first_clock
        if unstarted and not emulator.hooks.current and self.debug.has_function("main"):
            self.run_to("main", _START_UP_FRAMES)

    def _code_address(self, where: str | int) -> int:
        return self.debug.function(where).start if isinstance(where, str) else where

    def _explained(self, error: CrashError | FrameLimitError) -> CrashError | FrameLimitError:
        error.message += f"\n{self.where()}"
        return error
