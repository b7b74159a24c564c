"""Calls a handler when any instruction is about to read or write a chosen address."""

from collections.abc import Callable, Sequence

from gbforge.hardware import ROM_END
from gbforge.testing.check.effects import is_taken
from gbforge.testing.check.findings import Site
from gbforge.testing.check.pointers import Reach, Span
from gbforge.testing.check.probes import Callback, Probes
from gbforge.testing.gameboy import GameBoy
from gbforge.testing.hooks import BREAKPOINT

Handler = Callable[[Site, int], bool | None]
"""Gets the instruction and the address. It returns True if the instruction must stay watched."""


class _Table:
    def __init__(self) -> None:
        self.handlers: list[Handler | None] = [None] * 0x10001
        self.wanted = bytearray(0x10000)

    def claim(self, addresses: range | int, handler: Handler) -> None:
        """Call `handler` for every access by code that is decoded from now on."""
        span = addresses if isinstance(addresses, range) else range(addresses, addresses + 1)
        self.handlers[span.start : span.stop] = [handler] * len(span)
        self.wanted[span.start : span.stop] = b"\1" * len(span)

    def overlaps(self, span: Span | None) -> bool:
        return span is not None and self.wanted.find(True, span[0], span[1] + 1) >= 0


class Accesses:
    def __init__(self, gb: GameBoy, probes: Probes) -> None:
        self.reads = _Table()
        self.writes = _Table()
        self._bus = gb.emulator.pyboy.memory
        self._mapped = gb.emulator.mapped
        self._registers = gb.emulator.cpu
        self._probes = probes
        self._watched: set[Site] = set()
        self._stack_sites: list[Site] | None = []
        self.reads.claim(range(ROM_END), self._read_rom)

    def inspect(self, block: Sequence[tuple[Site, Reach]]) -> None:
        for site, reach in block:
            access = site.instruction.opcode.read or site.instruction.opcode.write
            if access and access.pointer == "sp":
                if self._stack_sites is None:
                    self._watch(site)
                else:
                    self._stack_sites.append(site)
            elif self.reads.overlaps(reach.read) or self.writes.overlaps(reach.write):
                self._watch(site)

    def watch_the_stack(self) -> None:
        """From now on see pushes and pops too, which matter only once SP has left RAM."""
        for site in self._stack_sites or ():
            self._watch(site)
        self._stack_sites = None

    def _read_rom(self, site: Site, address: int) -> None:
        if self._bus[address] == BREAKPOINT:
            self._probes.lift(self._mapped(address), site)

    def _watch(self, site: Site) -> None:
        if site not in self._watched:
            self._watched.add(site)
            self._probes.add(site, self._callback(site), may_rest=True)

    def _callback(self, site: Site) -> Callback:
        """Nearly all of a check's time goes here, so the common forms have a function each."""
        registers = self._registers
        instruction = site.instruction
        read, write = instruction.opcode.read, instruction.opcode.write
        uses = [
            (access, table.handlers)
            for access, table in ((read, self.reads), (write, self.writes))
            if access
        ]
        first, handlers = uses[0]

        def through_hl() -> bool | None:
            handler = handlers[registers.HL]
            return None if handler is None else handler(site, registers.HL)

        def through_de() -> bool | None:
            address = registers.D << 8 | registers.E
            handler = handlers[address]
            return None if handler is None else handler(site, address)

        def any_form() -> bool:
            if instruction.opcode.conditional and not is_taken(instruction, registers):
                return False
            seen = False
            for access, table in uses:
                start = instruction.address_of(access, registers)
                for address in range(start, start + access.width):
                    if handler := table[address]:
                        seen |= bool(handler(site, address))
            return seen

        fast = {"hl": through_hl, "de": through_de} if len(uses) == 1 else {}
        return fast.get(first.pointer, any_form)
