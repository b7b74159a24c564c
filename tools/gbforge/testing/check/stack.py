"""How deep the stack goes, and whether it reaches variables or leaves its RAM."""

from dataclasses import dataclass
from functools import partial

from gbforge.debuginfo.info import DebugInfo
from gbforge.debuginfo.sm83 import CODES
from gbforge.hardware import HRAM, VECTORS, WRAM
from gbforge.testing.check.accesses import Accesses
from gbforge.testing.check.effects import is_taken
from gbforge.testing.check.findings import Reporter, Site
from gbforge.testing.check.probes import Probes
from gbforge.testing.check.tracer import Block
from gbforge.testing.gameboy import GameBoy

_BOOT_STACK = 0xFFFE
_LOAD_SP, _SP_FROM_HL = CODES["ld sp, n16"], CODES["ld sp, hl"]
_HL_FROM_SP = (CODES["add hl, sp"], CODES["ld hl, sp+e8"])
_GUARD_BYTES = 32
_FIX = (
    "make large locals static or smaller, bound recursion, or free RAM; `gbforge budget` shows "
    "the deepest chain of calls"
)


@dataclass(slots=True)
class _Stack:
    top: int
    low: int
    called: bool = False
    """Until a call uses it, SP may only be a fast pointer."""
    measured: bool = False
    in_a_variable: bool = False

    @property
    def region(self) -> range:
        return HRAM if self.top > HRAM.start else WRAM


class StackMonitor:
    def __init__(self, gb: GameBoy, probes: Probes, accesses: Accesses, reporter: Reporter) -> None:
        self._info = gb.debug
        self._gb = gb
        self._memory = gb.emulator.pyboy.memory
        self._registers = gb.emulator.cpu
        self._probes = probes
        self._accesses = accesses
        self._reporter = reporter
        self._variables = _declared_variables(gb.debug)
        self._knows_variables = True in self._variables
        self._probed: set[Site] = set()
        self._stack = _Stack(_BOOT_STACK, _BOOT_STACK)
        self._stacks = [self._stack]
        self._guard: tuple[tuple[int, int], list[int]] | None = None

    @property
    def deepest(self) -> int:
        """The most bytes that a stack has held."""
        return max((each.top - each.low for each in self._stacks if each.called), default=0)

    @property
    def spare(self) -> int | None:
        """The bytes between the deepest point and the variables; None without symbols."""
        stack = max(self._stacks, key=lambda each: (each.called, each.top - each.low))
        if not self._knows_variables or stack.in_a_variable:
            return None
        return stack.low - self._floor(stack)

    def forget(self) -> None:
        """The console has jumped to another time, or was running before the watch began."""
        pointer = self._registers.SP
        usual = WRAM.stop if pointer <= WRAM.stop else _BOOT_STACK
        if pointer != _BOOT_STACK:
            pointer = max(self._info.symbols.get(".STACK", usual), pointer)
        self._switch(pointer)
        self._guard = None

    def inspect(self, block: Block) -> None:
        depth = deepest = 0
        deepest_site = block[0][0] if block[0][0].place in VECTORS else None
        previous = None
        for site, reach in block:
            instruction = site.instruction
            if reach.read and reach.read[0] == reach.read[1]:
                self._read_by_address(site, reach.read[0])
            if instruction.code in (_LOAD_SP, _SP_FROM_HL):
                self._probe(deepest_site)
                depth, deepest, deepest_site = 0, 0, None
                self._probe_load(site, relative=previous in _HL_FROM_SP)
            depth += instruction.pushes
            if instruction.opcode.flow == "call" and not self._stack.called:
                self._probe(site)
            if depth > deepest:
                deepest, deepest_site = depth, site
            previous = instruction.code
        self._probe(deepest_site)

    def end_frame(self) -> None:
        """Resting probes miss a rare deep moment, but it leaves its bytes behind."""
        stack = self._stack
        if self._probes.thorough or not self._knows_variables:
            return
        if not stack.called or stack.in_a_variable or stack.low < WRAM.start:
            return
        # A test's own calls of C functions use the stack too.
        borrowed = self._gb.cycles - self._gb.game_cycles
        if self._guard and self._guard[0] == (stack.low, borrowed):
            before = self._guard[1]
            if self._memory[stack.low - _GUARD_BYTES : stack.low] == before[-_GUARD_BYTES:]:
                return
            now = self._memory[stack.low - len(before) : stack.low]
            changes = (old != new for old, new in zip(reversed(before), reversed(now), strict=True))
            depth = 0
            for distance, changed in enumerate(changes, 1):
                if changed and distance <= depth + _GUARD_BYTES:
                    depth = distance
            stack.low = max(stack.low - depth, self._floor(stack))
            self._probes.wake()
        start = min(self._floor(stack), stack.low - _GUARD_BYTES)
        self._guard = (stack.low, borrowed), self._memory[start : stack.low]

    def _floor(self, stack: _Stack) -> int:
        """The lowest address that `stack` may use."""
        start = stack.region.start
        return max(start, self._variables.rfind(True, start, stack.low) + 1)

    def _probe(self, site: Site | None) -> None:
        if site is None or site in self._probed:
            return
        self._probed.add(site)
        registers = self._registers
        instruction = site.instruction
        is_call = instruction.opcode.flow == "call"
        pushes = max(instruction.pushes, 0)

        def measure() -> None:
            stack = self._stack
            if registers.SP - pushes < stack.low or (is_call and not stack.called):
                goes = is_taken(instruction, registers)
                stack.called |= is_call and goes
                self._reach(registers.SP - pushes * goes, site)

        self._probes.add(site, measure, may_rest=True)

    def _probe_load(self, site: Site, relative: bool) -> None:
        def load() -> None:
            instruction = site.instruction
            pointer = instruction.operand if instruction.code == _LOAD_SP else self._registers.HL
            if not relative:
                self._switch(pointer)
            elif pointer < self._stack.low:
                self._reach(pointer, site)

        if site not in self._probed:
            self._probed.add(site)
            self._probes.add(site, load)

    def _switch(self, pointer: int) -> None:
        for stack in self._stacks:
            if stack.low <= pointer <= stack.top:
                self._stack = stack
                return
        inside = bool(self._variables[pointer - 1]) and any(each.called for each in self._stacks)
        self._stack = _Stack(pointer, pointer, in_a_variable=inside)
        self._stacks = [each for each in self._stacks if each.called] + [self._stack]
        if pointer - 1 not in WRAM and pointer - 1 not in HRAM:
            self._accesses.watch_the_stack()

    def _reach(self, pointer: int, site: Site) -> None:
        stack = self._stack
        region = stack.region
        if self._gb.calling or stack.top - 1 not in region:
            return
        if pointer >= stack.low and stack.measured:
            return
        stack.low = min(stack.low, pointer)
        stack.measured = stack.called
        if not stack.called:
            return
        self._probes.wake()
        held = range(max(stack.low, region.start), stack.top)
        self._accesses.reads.handlers[held.start : held.stop] = [self._read_in_stack] * len(held)
        address = self._variables.rfind(True, held.start, held.stop)
        if address >= 0 and not stack.in_a_variable:
            self._collide(address, site)
        if stack.low < region.start:
            message = f"{self._size()} and has run out of RAM at 0x{region.start:04X}"
            self._reporter.fatal("stack", message, _FIX, site.place)

    def _read_by_address(self, site: Site, address: int) -> None:
        """Code that names an address in RAM shows that a variable is there."""
        if (address in WRAM or address in HRAM) and not self._knows_variables:
            self._variables[address] = True
            if self._stack.called and self._stack.low <= address < self._stack.top:
                self._probes.add(site, partial(self._read_in_stack, site, address))

    def _read_in_stack(self, site: Site, address: int) -> None:
        """What lies where the stack has been, and is still read, is a variable or the heap."""
        stack = self._stack
        if stack.low <= address < self._registers.SP <= stack.top and not self._gb.calling:
            self._reporter.fault(
                "stack",
                f"`{site.instruction}` reads 0x{address:04X}, which is below SP and within the "
                f"{stack.top - stack.low:,} bytes that the stack has used: the stack has run "
                "into a variable or the heap, or this is a local of a function that has returned",
                _FIX,
                site.place,
            )

    def _collide(self, address: int, site: Site) -> None:
        before = [each for each in self._info.variables if each.address <= address]
        name = f"`{before[-1].name}`" if self._knows_variables and before else "a variable"
        message = f"{self._size()} and has run into {name} at 0x{address:04X}"
        self._reporter.fatal("stack", message, _FIX, site.place)

    def _size(self) -> str:
        stack = self._stack
        return f"the stack holds {stack.top - stack.low:,} bytes below 0x{stack.top:04X}"


def _declared_variables(info: DebugInfo) -> bytearray:
    """For each address, whether the symbols put a variable there."""
    if info.record:
        spans = [(area.start, area.size) for area in info.record.areas if area.bank == 0]
    else:
        spans = [
            (start, info.symbols.get(f"l{name[1:]}", 0))
            for name, start in info.symbols.items()
            if name.startswith("s__")
        ]
    # A bare label is a guess at a variable. GBDK's __RAM and __RAMBANK only name regions.
    labels = 0 if spans else 1
    spans += [
        (each.address, each.size or labels)
        for each in info.variables
        if "stack" not in each.name.lower() and not each.name.startswith(("_RAM", "_HRAM"))
    ]
    owned = bytearray(0x10000)
    for start, size in spans:
        if start in WRAM or start in HRAM:
            size = min(size, len(owned) - start)
            owned[start : start + size] = b"\1" * size
    return owned
