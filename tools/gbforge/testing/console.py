"""A console that remembers all that is done to it, and so can do it again. It knows no names."""

import contextlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Self, cast

from gbforge.errors import ForgeError, suggest
from gbforge.testing import pool, power
from gbforge.testing.deadlock import deadlock
from gbforge.testing.emulator import Emulator, State
from gbforge.testing.errors import BadValueError, CrashError, FrameLimitError, HangError
from gbforge.testing.hardware import BUTTONS, MODELS, Model
from gbforge.testing.hooks import Callback
from gbforge.testing.memory import Memory
from gbforge.testing.recording import (
    Call,
    Event,
    Play,
    PowerCycle,
    Reach,
    Recording,
    Write,
    button_set,
)
from gbforge.testing.subroutine import Returned, run_subroutine

# Drawing doubles the cost of a frame, so it is done unasked only at the end of this many.
_DRAW_AFTER_FRAMES = 32
# Python notices Ctrl-C only between runs.
_MAX_FRAMES_A_RUN = 1000
# A test program may well end in a loop, and be stepped a little further.
_HANG_FRAMES = 120


@dataclass(frozen=True)
class Snapshot:
    """A console's whole state. Any console with the same ROM and model can restore it."""

    image: bytes
    state: State
    recording: Recording
    buttons: frozenset[str]

    def __repr__(self) -> str:
        return f"<Snapshot at frame {self.recording.frames}>"


class Hook:
    """Stays until `remove()`, or the end of a `with` block."""

    def __init__(self, undo: Callable[[], object]) -> None:
        self._undo: Callable[[], object] | None = undo

    def remove(self) -> None:
        undo, self._undo = self._undo, None
        if undo:
            undo()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.remove()


class _Closed:
    def __getattr__(self, name: str) -> object:
        raise BadValueError("this console is closed", fix="use it inside its `with` block")


class Console:
    def __init__(self, image: bytes, start: Recording, bank_variable: int | None = None) -> None:
        if start.model not in MODELS:
            raise BadValueError(
                f"there is no model '{start.model}'", fix=suggest(str(start.model), MODELS)
            )
        self.rom_bytes = image
        self.model: Model = start.model
        self.emulator: Emulator = pool.borrow(image, self.model)
        self.memory = Memory(self)
        self.render = False
        """Whether every frame is drawn as it runs."""
        self.calling = False
        """True while the CPU is borrowed for a call."""
        self.fail_on_hang = True
        """Whether running on for long in a deadlock raises HangError."""
        self.closed = False
        self._bank_variable = bank_variable
        self._hooks: dict[object, tuple[int, Callback]] = {}
        self._frame_observers: list[Callback] = []
        self._jump_observers: list[Callback] = []
        self._model_keepers: list[str] = []
        self._frame_to_draw = -1
        self._borrowed_clocks = 0
        self._events: list[Event] = []
        self._buttons: frozenset[str] = frozenset()
        try:
            self._start(start)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if not self.closed:
            self._detach()
            self._hooks.clear()
            self.closed = True
            # Another console may have the emulator next, so nothing may read it through this one.
            self.emulator = cast(Emulator, _Closed())

    @property
    def frame(self) -> int:
        """How many frames have ended."""
        return self.emulator.frame

    @property
    def cycles(self) -> int:
        """M-cycles since the cartridge was started; exact inside a hook too."""
        emulator = self.emulator
        return int(emulator.cpu.clocks - emulator.first_clock) >> 2

    @property
    def game_cycles(self) -> int:
        """`cycles` less the time taken by calls: only differences in it mean anything."""
        return int(self.emulator.cpu.clocks - self._borrowed_clocks) >> 2

    @property
    def buttons(self) -> frozenset[str]:
        """The buttons that are down. Assign to it to hold exactly those."""
        return self._buttons

    @buttons.setter
    def buttons(self, names: Iterable[str]) -> None:
        if names != self._buttons:
            buttons = button_set([names] if isinstance(names, str) else names)
            self._catch_up()
            self._buttons = buttons
            self.emulator.set_buttons(sum(1 << BUTTONS.index(name) for name in buttons))

    @property
    def battery(self) -> bytes | None:
        """Battery-backed RAM as a .sav file holds it; None when the cartridge has none."""
        return power.battery_ram(self.emulator)

    @property
    def recording(self) -> Recording:
        """All that has been done since the first power-on."""
        self._catch_up()
        start = self._first
        return Recording(tuple(self._events), self.model, start.ram_seed, start.battery)

    def step(self, frames: int = 1) -> None:
        """Run `frames` frames. A frame ends as its VBlank interrupt begins."""
        if not hasattr(frames, "__index__") or frames < 0:
            raise BadValueError(f"cannot step {frames!r} frames", fix="give a whole number from 0")
        emulator = self.emulator
        last = emulator.frame + frames
        while emulator.frame < last:
            left = last - emulator.frame
            if left > 1 and not (
                self._hooks or self._frame_observers or emulator.audio is not None
            ):
                left = min(left, _MAX_FRAMES_A_RUN)
                try:
                    emulator.skip_frames(left - 1)
                except CrashError as crash:
                    raise self._explained(crash) from None
            self._run_frame(emulator.frame + 1 == last and frames >= _DRAW_AFTER_FRAMES)

    def power_cycle(self) -> None:
        """Switch off and on, at whatever instruction the CPU is. Only battery RAM survives."""
        self._refuse_in_callback("switch the console off")
        self.note(PowerCycle())
        frame = self.frame
        self._power_on(self.battery)
        self.emulator.frame = frame
        self._jumped()

    def snapshot(self) -> Snapshot:
        self._refuse_in_callback("take a snapshot")
        return Snapshot(self.rom_bytes, self.emulator.save(), self.recording, self._buttons)

    def restore(self, snapshot: Snapshot) -> None:
        """Go back, or across, to `snapshot`. Hooks stay as they are."""
        self._refuse_in_callback("restore a snapshot")
        if snapshot.image != self.rom_bytes or snapshot.recording.model != self.model:
            raise BadValueError(
                "the snapshot is of another ROM or model", fix="take one for each ROM and model"
            )
        self.emulator.load(snapshot.state)
        self._first, self._events = snapshot.recording, list(snapshot.recording.events)
        self._buttons = snapshot.buttons
        self._jumped()

    def add_hook(self, address: int, callback: Callback, *, first: bool = False) -> Hook:
        self.emulator.hooks.add(address, callback, first=first)
        key = object()
        self._hooks[key] = (address, callback)

        def undo() -> None:
            if self._hooks.pop(key, None):
                self.emulator.hooks.remove(address, callback)

        return Hook(undo)

    def on_frame(self, callback: Callback) -> Hook:
        """Call `callback()` after every frame."""
        self._frame_observers.append(callback)
        return Hook(lambda: self._frame_observers.remove(callback))

    def on_jump(self, callback: Callback) -> Hook:
        """Call `callback()` after time has jumped: a power cycle, a restore or a restart."""
        self._jump_observers.append(callback)
        return Hook(lambda: self._jump_observers.remove(callback))

    def keep_model(self, keeper: str) -> Hook:
        """Refuse a replay on the other model, for `keeper`, which holds on to the emulator."""
        self._model_keepers.append(keeper)
        return Hook(lambda: self._model_keepers.remove(keeper))

    def note(self, event: Event) -> None:
        """Add to the recording something that is about to be done."""
        self._catch_up()
        self._events.append(event)

    def _start(self, start: Recording) -> None:
        self._refuse_in_callback("switch the console off")
        if start.model and start.model != self.model:
            if self._model_keepers:
                raise BadValueError(
                    f"the recording is for {start.model}, and {self._model_keepers[0]} is "
                    f"following this {self.model}",
                    fix=f'open the console with model="{start.model}"',
                )
            self._detach()
            self.model = start.model
            self.emulator = pool.borrow(self.rom_bytes, self.model)
            for address, callback in self._hooks.values():
                self.emulator.hooks.add(address, callback)
        self._first = start
        self._events = []
        self._power_on(start.battery)
        self._jumped()

    def _detach(self) -> None:
        for address, callback in self._hooks.values():
            self.emulator.hooks.remove(address, callback)
        pool.give_back(self.emulator)

    def _power_on(self, battery: bytes | None) -> None:
        power.switch_on(self.emulator, self._first.ram_seed, battery)
        self._buttons = frozenset()

    def _jumped(self) -> None:
        self._noted = (self.frame, self.emulator.cpu.clocks, self._buttons)
        self.emulator.last_vblank = self.frame
        for observer in tuple(self._jump_observers):
            observer()

    def _catch_up(self) -> None:
        """Bring the recording up to now."""
        emulator, events = self.emulator, self._events
        frame, clock, buttons = self._noted
        if self.calling:
            return
        if emulator.frame != frame or self._buttons != buttons:
            frames = emulator.frame - frame
            if events and isinstance(events[-1], Play) and events[-1].buttons == self._buttons:
                frames += events[-1].frames
                events.pop()
            events.append(Play(frames, self._buttons))
        if emulator.cpu.clocks not in (clock, emulator.boundary_clock):
            crashed = emulator.crash_clock == emulator.cpu.clocks
            events.append(
                Play(1, self._buttons) if crashed else Reach(emulator.address, self.cycles)
            )
        self._noted = (emulator.frame, emulator.cpu.clocks, self._buttons)

    def _run_frame(self, draw: bool = False) -> None:
        emulator = self.emulator
        frame = emulator.frame
        try:
            emulator.run_frame(draw or self.render or frame + 1 == self._frame_to_draw)
        except CrashError as crash:
            raise self._explained(crash) from None
        if emulator.frame - emulator.last_vblank >= _HANG_FRAMES:
            emulator.last_vblank = emulator.frame
            if self.fail_on_hang and (reason := deadlock(emulator)):
                raise self._explained(HangError(f"the game has hung: {reason}", emulator.address))
        if self._frame_observers and emulator.frame != frame:
            for observer in tuple(self._frame_observers):
                observer()

    def _reach(self, address: int, max_frames: int, when: Callable[[], object] | None) -> bool:
        reached = False

        def arrive() -> None:
            nonlocal reached
            if when is None or when():
                reached = True
                self.emulator.hooks.stop()

        last = self.frame + max_frames
        with self.add_hook(address, arrive):
            while not reached and self.frame < last:
                self._run_frame()
        return reached

    def _call(self, call: Call) -> Returned:
        self._refuse_in_callback("call a function")
        self.note(call)
        emulator = self.emulator
        began = emulator.cpu.clocks
        self.calling = True
        try:
            return run_subroutine(emulator, call, self._bank_variable, self._explained)
        finally:
            self.calling = False
            self._noted = (emulator.frame, emulator.cpu.clocks, self._buttons)
            self._borrowed_clocks += emulator.cpu.clocks - began
            if emulator.boundary_clock == began:
                emulator.boundary_clock = emulator.cpu.clocks

    def _play(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, Play):
                self.buttons = event.buttons
                self.step(event.frames)
            elif isinstance(event, Write):
                self.memory.write(event.address & 0xFFFF, event.data, event.address >> 16)
            elif isinstance(event, Call):
                self._call(event)
            elif isinstance(event, PowerCycle):
                self.power_cycle()
            else:
                self._reach_again(event)

    def _reach_again(self, event: Reach) -> None:
        if not self._reach(event.address, 2, lambda: self.cycles >= event.cycle):
            raise FrameLimitError(
                f"at frame {self.frame} the game did not do as the recording's '{event}' says",
                fix="a recording with addresses in it fits only the build that it was made on",
            )

    def _picture(self) -> bytes:
        """The last frame in RGBA. One that was not drawn is drawn now, by a second console."""
        emulator = self.emulator
        if emulator.drawn_frame == emulator.frame or emulator.frame == 0:
            return bytes(emulator.pyboy.screen.ndarray.tobytes())
        # Whoever wants one picture is likely to want more.
        self.render = True
        recording = self.recording
        with Console(self.rom_bytes, recording, self._bank_variable) as twin:
            twin._frame_to_draw, twin.fail_on_hang = self.frame, False
            for event in recording.events:
                if twin.frame >= self.frame:
                    break
                if isinstance(event, Play):
                    event = Play(min(event.frames, self.frame - twin.frame), event.buttons)
                # Whatever failed the first time, the test went on from it.
                with contextlib.suppress(ForgeError):
                    twin._play([event])
            return bytes(twin.emulator.pyboy.screen.ndarray.tobytes())

    def _explained(self, error: CrashError | FrameLimitError) -> CrashError | FrameLimitError:
        """`error`, with where the game is added to its message."""
        return error

    def _refuse_in_callback(self, action: str) -> None:
        if self.emulator.hooks.current:
            raise BadValueError(
                f"a hook's callback cannot {action}",
                fix="stop there with gb.run_to(...) instead, and go on from the test",
            )
