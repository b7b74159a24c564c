"""Finds the program's code as it runs, needing no symbols, and notices when it runs astray.

Only code that is about to run is decoded, one straight run at a time. Wherever control may go
next gets a probe that decodes on arrival, so data is never mistaken for instructions. Jumps
whose target is known only at run time (`jp hl`, `ret`, calls into a bank or RAM) are probed too.
"""

from collections.abc import Callable, Sequence
from functools import partial

from gbforge.debuginfo.sm83 import CODES, OPCODES, Instruction, decode
from gbforge.debuginfo.symbols import format_address, rom_offset
from gbforge.hardware import BANK_BYTES, ENTRY_POINT, HRAM, OAM, ROM_END, VBLANK_VECTOR, VECTORS
from gbforge.testing.check.effects import is_taken, written_value
from gbforge.testing.check.findings import Kind, Reporter, Site
from gbforge.testing.check.pointers import Reach, reaches
from gbforge.testing.check.probes import Probes
from gbforge.testing.check.ram_code import SCRATCH, RamStepper
from gbforge.testing.gameboy import GameBoy
from gbforge.testing.hardware import HALT

Block = Sequence[tuple[Site, Reach]]
"""Instructions that run one after another."""

BANK_REGISTER = range(0x2000, 0x3000)
_BANK_BITS = 0x1F
"""Those that every mapper takes from that register."""
_POP_HL, _RST_38 = CODES["pop hl"], CODES["rst $38"]
_NOT_MEMORY = range(OAM.start, HRAM.start)
# Timed code pads with up to a line's worth of nops; far more than that is empty ROM.
_EMPTY_ROM = bytes(1024)
_WILD_JUMP_FIX = (
    "look for a null or stale function pointer, a write past the end of a local array, or a "
    "call into a ROM bank that is not mapped"
)


class Tracer:
    def __init__(
        self,
        gb: GameBoy,
        probes: Probes,
        reporter: Reporter,
        inspect: Callable[[Block], None],
    ) -> None:
        """`inspect` sees each block before it first runs."""
        self._gb = gb
        self._rom = gb.rom_bytes
        self._word = gb.emulator.word
        self._registers = gb.emulator.cpu
        self._probes = probes
        self._reporter = reporter
        self._inspect = inspect
        self._banked = len(self._rom) > ROM_END
        self._decoded: set[int] = set()
        self._entries: set[int] = set()
        self._awaited: set[int] = set()
        self._stepper = RamStepper(gb, probes, self._inspect_alone, self._arrive)
        for place in (ENTRY_POINT, *VECTORS):
            self._await(place)

    def forget(self) -> None:
        """The console has jumped to another time, or ran before the watch began."""
        self._stepper.forget()
        self._catch_up()

    def end_frame(self) -> None:
        self._catch_up()

    def close(self) -> None:
        self._stepper.close()

    def switch_bank(self, site: Site, _address: int) -> bool:
        """`site` is about to write to the mapper. In a switchable bank, it may remove itself."""
        bank = site.place >> 16
        value = written_value(site.instruction, self._registers, 0) if bank else None
        if value is None:
            return False
        chosen = value % (len(self._rom) // BANK_BYTES)
        if chosen and (chosen ^ bank) & _BANK_BITS:
            if self._gb.debug.line_at(site.place):
                self._reporter.fatal(
                    "crash",
                    f"code in ROM bank {bank} maps bank {chosen} in its own place",
                    "switch banks only from bank 0: mark the function NONBANKED",
                    site.place,
                )
            self._await(chosen << 16 | site.instruction.end, site)
        return True

    def _catch_up(self) -> None:
        """Take up the program wherever it is, in case it got there unseen."""
        emulator, registers = self._gb.emulator, self._registers
        address = registers.PC
        if address == VBLANK_VECTOR:
            # A hook at the place where the console has stopped would not run.
            self._enter(VBLANK_VECTOR, None)
            address = emulator.word(registers.SP)
        place = emulator.mapped(address)
        if address < ROM_END and address not in SCRATCH and place not in self._decoded:
            self._await(place)

    def _is_cartridge(self, place: int) -> bool:
        """Bank 0 can also be mapped at 0x4000, where PyBoy cannot tell its hooks apart."""
        return place < BANK_BYTES or (place >= 1 << 16 and rom_offset(place) < len(self._rom))

    def _await(self, place: int, source: Site | None = None) -> None:
        """Decode from `place` if control ever comes to it."""
        if place in self._entries or place in self._awaited or not self._is_cartridge(place):
            return
        if place in self._decoded:
            self._enter(place, source)
        else:
            self._awaited.add(place)
            self._probes.once(place, partial(self._enter, place, source))

    def _enter(self, start: int, source: Site | None) -> None:
        """Decode from `start`, which surely runs, as far as the path is certain."""
        certain: tuple[int, Site | None] | None = start, source
        while certain and certain[0] not in self._entries:
            place, source = certain
            self._entries.add(place)
            self._probes.wake()
            if fault := self._fault_at(place):
                self._stop_at(place, fault, source)
                return
            sites = self._straight_run(place)
            fresh = [site for site in sites if site.place not in self._decoded]
            for site in fresh:
                self._admit(site)
            self._inspect(
                list(zip(sites, reaches(each.instruction for each in sites), strict=True))
            )
            following = self._follow(sites) if sites[-1] in fresh else None
            certain = None if following is None else (following, sites[-1])

    def _straight_run(self, place: int) -> list[Site]:
        sites = []
        while True:
            instruction = decode(self._rom, rom_offset(place), place & 0xFFFF)
            sites.append(Site(place, instruction))
            place += instruction.opcode.length
            if (
                instruction.opcode.flow != "next"
                or instruction.code == HALT
                or _leaves_bank(instruction)
                or self._fault_at(place)
            ):
                return sites

    def _admit(self, site: Site) -> None:
        self._decoded.add(site.place)
        for offset in range(1, site.instruction.opcode.length):
            self._probes.mark_operand(site.place + offset)

    def _follow(self, sites: Sequence[Site]) -> int | None:
        """Probe wherever the last of `sites` may lead. Returns the place that it surely does."""
        site = sites[-1]
        instruction = site.instruction
        opcode = instruction.opcode
        after = site.beside(instruction.end)
        goes_on = opcode.flow in ("next", "call") or opcode.conditional
        if goes_on and not _leaves_bank(instruction):
            self._await(after, site if opcode.flow == "next" else None)
        elif opcode.flow == "next":
            self._probes.add(site, lambda: self._go(site, instruction.end))

        if (target := instruction.target) is not None:
            place = self._fixed_place(site, target)
            if place is None:
                self._probes.add(site, partial(self._jump, site, target))
            elif opcode.conditional:
                self._await(place, site)
            else:
                return place
        elif opcode.flow == "return":
            pushed = sum(each.instruction.pushes for each in sites[:-1]) > 0
            self._probes.add(site, partial(self._return, site), may_rest=not pushed)
        elif opcode.flow == "jump_hl" and _pops_hl(sites):
            self._probes.add(site, lambda: self._come_back(site, self._registers.HL), may_rest=True)
        elif opcode.flow == "jump_hl":
            self._probes.add(site, lambda: self._go(site, self._registers.HL))
        return None

    def _fixed_place(self, site: Site, target: int) -> int | None:
        """Where `target` is, if that does not depend on what is mapped or in RAM."""
        if target < BANK_BYTES:
            return target
        if target >= ROM_END or (self._banked and site.place < BANK_BYTES):
            return None
        place = site.beside(target) if self._banked else 1 << 16 | target
        return place if self._is_cartridge(place) else None

    def _jump(self, site: Site, target: int) -> None:
        if is_taken(site.instruction, self._registers):
            self._go(site, target)

    def _return(self, site: Site) -> bool:
        registers = self._registers
        if site.instruction.opcode.conditional and not is_taken(site.instruction, registers):
            return False
        return self._come_back(site, self._word(registers.SP))

    def _come_back(self, site: Site, address: int) -> bool:
        if address in self._decoded or self._gb.calling:
            return False
        if address < ROM_END:
            place = self._gb.emulator.mapped(address)
            if place in self._decoded or place in self._awaited:
                return False
            if self._gb.debug.line_at(site.place) and not self._follows_a_call(place):
                self._reporter.fatal(
                    "crash",
                    f"the function returns to {format_address(place)}, which follows no call: "
                    "its return address was overwritten, or its caller's bank was switched out",
                    _WILD_JUMP_FIX,
                    site.place,
                )
        self._go(site, address)
        return True

    def _follows_a_call(self, place: int) -> bool:
        before = self._rom[max(rom_offset(place) - 3, 0) : rom_offset(place)]
        return any(
            OPCODES[code].flow == "call" and OPCODES[code].length == distance and code != _RST_38
            for distance, code in enumerate(reversed(before), 1)
        )

    def _go(self, site: Site, address: int) -> None:
        """`site`, in ROM, is about to pass control to `address`."""
        if address in self._entries:
            return
        self._arrive(site, address)
        if address >= ROM_END:
            self._stepper.enter(site, address)

    def _arrive(self, site: Site, address: int) -> None:
        if address in _NOT_MEMORY:
            message = f"`{site.instruction}` goes to 0x{address:04X}, where there can be no code"
            self._reporter.fatal("crash", message, _WILD_JUMP_FIX, site.place)
        if address < ROM_END and address not in SCRATCH:
            place = self._gb.emulator.mapped(address)
            if self._is_cartridge(place):
                self._enter(place, site)

    def _inspect_alone(self, site: Site, source: Site) -> None:
        """A new instruction in RAM is about to run; `source` is the jump that left ROM."""
        code = site.instruction.code
        if fault := _fault_in(bytes([code & 0xFF]) if code < 0x100 else b"", self._rom):
            self._stop(site.place, fault, source)
        self._inspect([(site, next(reaches([site.instruction])))])

    def _fault_at(self, place: int) -> tuple[Kind, str] | None:
        offset = rom_offset(place)
        return _fault_in(self._rom[offset : offset + len(_EMPTY_ROM)], self._rom)

    def _stop_at(self, place: int, fault: tuple[Kind, str], source: Site | None) -> None:
        """Stop when control comes to `place`, so that the frame and the stack are the true ones."""
        stop = partial(self._stop, place, fault, source)
        if self._probes.can_hook(place):
            self._probes.add_at(place, stop)
        else:
            stop()

    def _stop(self, place: int, fault: tuple[Kind, str], source: Site | None) -> None:
        kind, what = fault
        message = f"the CPU runs {what} at {format_address(place)}"
        fix = _WILD_JUMP_FIX
        if place in VECTORS and source is None:
            message += f", the {VECTORS[place]} interrupt's vector"
            fix = "add a handler before enabling that interrupt, or leave it out of IE"
        elif source and source.instruction.opcode.flow != "next":
            message += f", after `{source.instruction}`"
        elif kind == "illegal-opcode":
            fix = "remove the byte from the assembly, or jump over it if it is data"
        if kind == "illegal-opcode":
            message += "; a console locks up"
        # Outside a C function, the jump that led here says more than the place itself.
        blame = source.place if source and not self._gb.debug.line_at(place) else place
        self._reporter.fatal(kind, message, fix, blame)


def _fault_in(code: bytes, rom: bytes) -> tuple[Kind, str] | None:
    """What is wrong with running `code`, if anything is."""
    if not code:
        return None
    if OPCODES[code[0]].flow == "illegal" and code[0] != 0xCB:
        return "illegal-opcode", f"the illegal opcode 0x{code[0]:02X}"
    # 0xFF is also `rst $38`, which is a real call where there is a routine at 0x38.
    if code[0] == _RST_38 and (rom[0x38] == _RST_38 or code.startswith(b"\xff" * 4)):
        return "crash", "unused memory (0xFF)"
    return ("crash", "unused memory (0x00)") if code == _EMPTY_ROM else None


def _leaves_bank(instruction: Instruction) -> bool:
    return instruction.end // BANK_BYTES != instruction.address // BANK_BYTES


def _pops_hl(sites: Sequence[Site]) -> bool:
    """Whether a closing `jp hl` is a return, as in a C function that removes its arguments."""
    changes = [site.instruction for site in sites if {*"hl"} & {*site.instruction.opcode.changes}]
    return bool(changes) and changes[-1].code == _POP_HL
