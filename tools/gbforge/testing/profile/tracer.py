"""Follows calls, returns and interrupts with hooks, and gives every cycle to one routine.

Entries are hooked in advance. A return is seen by hooking the address that the entry finds on
the stack, which works however the routine leaves: `ret`, `jp (hl)` or a tail call.
"""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from gbforge.debuginfo import sm83
from gbforge.debuginfo.flow import reachable
from gbforge.debuginfo.info import DebugInfo, Function, shown_source
from gbforge.debuginfo.symbols import in_rom
from gbforge.hardware import (
    BANK_BYTES,
    DISPATCH_CYCLES,
    ENTRY_POINT,
    FRAME_CYCLES,
    ROM_END,
    VECTORS,
)
from gbforge.testing.console import Console, Hook
from gbforge.testing.hardware import HALT
from gbforge.testing.meter import FrameMeter
from gbforge.testing.profile.results import IDLE, Node, Profile, Routine, Span
from gbforge.testing.whereabouts import running_code, stacked_calls

_MAX_DEPTH = 200
_OUTSIDE = Routine("(no function)")


class _Activation(NamedTuple):
    node: Node
    entry: int
    stack_pointer: int
    """Where its return address lies."""
    resume: int | None
    """None when its return cannot be hooked."""
    one_shot: Hook | None = None
    """For an interrupt, which may return to any instruction."""


class Tracer:
    """Fills `profile` until `stop()`. As a context manager it gives the profile."""

    def __init__(self, console: Console, debug: DebugInfo, skip_frames: int = 0) -> None:
        self.profile = Profile()
        self._console, self._debug = console, debug
        self._emulator = console.emulator
        self._cpu = console.emulator.cpu
        self._skip_frames = skip_frames
        self._root = Node()
        self._outside = Node((_OUTSIDE,))
        self._routines: dict[int, Routine] = {}
        self._repeated = Counter(function.name for function in debug.functions)
        self._code: dict[int, sm83.Instruction] = {}
        self._resumes: set[int] = set()
        self._stack: list[_Activation] = []
        self._meter = FrameMeter(console, debug)
        self._hooks = [console.on_frame(self._end_frame), console.on_jump(self._take_bearings)]
        self._hooks.append(console.keep_model("a profile"))
        for vector in self._emulator.vectors:
            self._routines[vector] = Routine(f"{VECTORS[vector]} interrupt")
            self._hook(vector, partial(self._interrupt, vector))
        functions = [function.start for function in debug.functions]
        # The cases of a switch are reached only through its table, but each has a line.
        cases = [
            at for at, *_ in debug.lines if (held := debug.function_at(at)) and held.declaration
        ]
        self._explore([ENTRY_POINT, *functions, *cases], functions)
        self._take_bearings()

    def stop(self) -> None:
        self._meter.stop()
        for hook in [*self._hooks, *(each.one_shot for each in self._stack if each.one_shot)]:
            hook.remove()

    def __enter__(self) -> Profile:
        return self.profile

    def __exit__(self, *_: object) -> None:
        self.stop()

    def _hook(self, address: int, callback: Callable[[], object]) -> None:
        console = self._console
        self._hooks.append(console.add_hook(address, lambda: console.calling or callback()))

    def _explore(self, starts: list[int], called: list[int]) -> None:
        """Hook the code that `starts` lead to. Only what is known to be code may be hooked."""
        debug = self._debug
        found = reachable(debug.rom, starts, self._code)
        self._code |= found
        entries = list(called)
        for address, instruction in found.items():
            flow, target = instruction.opcode.flow, instruction.target
            holder = debug.function_at(address)
            if holder and holder.start == address and f"_{holder.name}" in debug.labels:
                entries.append(address)
            if instruction.code == HALT:
                self._hook(address, self._halt)
                self._hook(address + 1, self._wake)
            elif flow == "jump_hl" and not (holder and holder.declaration):
                self._hook(address, self._jump_by_pointer)
            elif target is not None and address < BANK_BYTES <= target < ROM_END < len(debug.rom):
                self._hook(address, partial(self._discover, target))
            elif flow == "call" and target is not None and target < ROM_END:
                entries.append(
                    target if target < BANK_BYTES else (address >> 16 or 1) << 16 | target
                )
        for address in entries:
            self._add_entry(address)

    def _add_entry(self, address: int) -> None:
        function = self._debug.function_at(address)
        if function and function.start == address and address not in self._routines:
            self._routines[address] = self._routine(function)
            self._hook(address, partial(self._enter, address))

    def _routine(self, function: Function) -> Routine:
        debug = self._debug
        name = (
            debug.qualified_name(function) if self._repeated[function.name] > 1 else function.name
        )
        line = debug.first_line(function)
        if line is None:
            source = debug.module_source_at(function.start)
            return Routine(name, shown_source(source) if source else "")
        path = debug.source_path(line.file)
        return Routine(name, f"{shown_source(path) if path else line.file}:{line.line}")

    def _jump_by_pointer(self) -> None:
        self._discover(self._cpu.HL)

    def _discover(self, target: int) -> None:
        address = self._emulator.mapped(target)
        if target < ROM_END and address not in self._routines:
            self._explore([address], [address])

    def _take_bearings(self) -> None:
        """Start from what the stack shows, as the calls that led here were not seen."""
        self._unwind(0)
        self._spans: list[Span] = []
        self._calls: list[Node] = []
        self._since = self._console.game_cycles
        self._halted = bool(self._cpu.halted)
        address, stack_pointer = running_code(self._emulator)
        calls = list(stacked_calls(self._emulator, self._debug, address, stack_pointer))
        sites = [address, *(site for site, _ in calls)]
        # The outermost routine has no return address on the stack.
        slots = [*(slot for _, slot in calls), 0xFFFF]
        for site, slot in zip(reversed(sites), reversed(slots), strict=True):
            function = self._debug.function_at(site)
            if function and site != ENTRY_POINT:
                self._explore([site], [function.start] if function.start in self._code else [])
                if function.start in self._routines:
                    self._push(function.start, slot)
        if self._emulator.address in self._emulator.vectors:
            self._explore([self._emulator.address], [])
            self._push_interrupt(self._emulator.address)
        self._calls.clear()

    def _spend(self, until: int) -> None:
        """Give the time up to `until` to what has been running."""
        if until > self._since:
            stack = self._stack
            node = IDLE if self._halted else stack[-1].node if stack else self._outside
            spans, cycles = self._spans, until - self._since
            if spans and spans[-1][0] is node:
                cycles += spans.pop()[1]
            spans.append((node, cycles))
            self._since = until

    def _enter(self, entry: int) -> None:
        self._spend(self._console.game_cycles)
        stack, stack_pointer = self._stack, self._cpu.SP
        while stack and stack[-1].resume is None and stack[-1].stack_pointer < stack_pointer:
            self._unwind(len(stack) - 1)
        depth = len(stack)
        while depth and stack[depth - 1].stack_pointer <= stack_pointer:
            depth -= 1
            # A loop back to a routine's first instruction is no new call.
            if stack[depth].entry == entry and stack[depth].stack_pointer == stack_pointer:
                self._unwind(depth + 1)
                return
        if len(stack) < _MAX_DEPTH:
            self._push(entry, stack_pointer)

    def _push(self, entry: int, stack_pointer: int) -> None:
        resume: int | None = self._emulator.mapped(self._emulator.word(stack_pointer))
        if resume not in self._resumes:
            if resume is not None and resume in self._code:
                self._resumes.add(resume)
                self._hook(resume, partial(self._return, resume))
            else:
                resume = None
        parent = self._stack[-1].node if self._stack else self._root
        node = self._child(parent, entry, parent.in_interrupt)
        self._stack.append(_Activation(node, entry, stack_pointer, resume))

    def _child(self, parent: Node, entry: int, in_interrupt: bool) -> Node:
        if entry not in parent.children:
            parent.children[entry] = Node((*parent.path, self._routines[entry]), in_interrupt)
        self._calls.append(parent.children[entry])
        return parent.children[entry]

    def _return(self, resume: int) -> None:
        self._spend(self._console.game_cycles)
        self._leave(resume, self._cpu.SP)

    def _leave(self, resume: int, stack_pointer: int) -> None:
        """End all that returns to `resume`: with tail calls, that is several routines."""
        stack = self._stack
        depth = len(stack)
        while depth and stack[depth - 1].stack_pointer < stack_pointer:
            depth -= 1
            if stack[depth].resume == resume:
                self._unwind(depth)

    def _unwind(self, depth: int) -> None:
        while len(self._stack) > depth:
            if one_shot := self._stack.pop().one_shot:
                one_shot.remove()

    def _interrupt(self, vector: int) -> None:
        if vector not in self._code:
            self._explore([vector], [])
        self._spend(self._console.game_cycles - DISPATCH_CYCLES)
        self._halted = False
        # It may have come straight after a return, before the hook there had its turn.
        stack_pointer = self._cpu.SP
        self._leave(self._emulator.mapped(self._emulator.word(stack_pointer)), stack_pointer + 2)
        self._push_interrupt(vector)

    def _push_interrupt(self, vector: int) -> None:
        console, stack_pointer = self._console, self._cpu.SP
        resume = self._emulator.mapped(self._emulator.word(stack_pointer))
        node = self._child(self._root, vector, True)
        if not in_rom(resume):
            self._stack.append(_Activation(node, vector, stack_pointer, None))
            return

        def leave() -> None:
            if not console.calling and stack_pointer + 2 == self._cpu.SP:
                self._spend(console.game_cycles)
                depths = (at for at, each in enumerate(self._stack) if each.one_shot is hook)
                self._unwind(next(depths, len(self._stack)))

        # It goes first, so that a routine entered at `resume` is not taken for the handler's.
        hook = console.add_hook(resume, leave, first=True)
        self._stack.append(_Activation(node, vector, stack_pointer, resume, hook))

    def _halt(self) -> None:
        self._spend(self._console.game_cycles + 1)
        self._halted = True

    def _wake(self) -> None:
        if self._halted:
            self._spend(self._console.game_cycles)
            self._halted = False

    def _end_frame(self) -> None:
        self._spend(self._console.game_cycles)
        frame = self._meter.frames.pop()
        if self._skip_frames > 0:
            self._skip_frames -= 1
        else:
            self.profile.frame_cycles = FRAME_CYCLES << self._emulator.internals.board.double_speed
            self.profile.add_frame(frame.number, frame.dropped, self._spans, self._calls)
        self._spans, self._calls = [], []
