"""The linked ROM as instructions, with what the symbols say about them."""

import re
from collections.abc import Mapping
from itertools import pairwise, takewhile

from gbforge.budget.objects import Objects
from gbforge.debuginfo.sm83 import ADD_SP, CODES, Instruction, decode
from gbforge.debuginfo.symbols import rom_offset
from gbforge.hardware import BANK_BYTES, HRAM, ROM_END
from gbforge.toolchain.program import Program

_TABLE_ENTRIES = {CODES[text] for text in ("jp a16", "jr e8", "ret")}
_TABLE_PADDING = {CODES["nop"], CODES["rst $38"]}
_POP_TO_PUSH = CODES["push hl"] - CODES["pop hl"]
_RETURN_TYPE = re.compile(r"\nF:[^$]*\$(\w+)\$[^(]*\(\{\d+\}DF,(\w\w)")
_VOID_OR_BYTE = ("SV", "SC")
_LONGEST_TABLE = 256 * 4
_MODE_TABLE_END = 0x200
_UNUSED_ROM = CODES["rst $38"]


class Code:
    """Addresses are `bank << 16 | CPU address`."""

    MODE_TABLE = 0x1E0
    """GBDK's `mode()` jumps into this table, which it knows by number and not by symbol."""
    DMA_ROUTINE = frozenset(HRAM[:16])
    """It cannot use the stack, which is out of reach during the copy."""

    def __init__(self, program: Program, objects: Objects) -> None:
        self.objects = objects
        self.references = objects.references
        self.pointees = objects.references | objects.bases
        """Like `references`, but an address just past an array still means that array."""
        self.stack_top = program.symbols[".STACK"]
        self.inline_banked_call = program.symbols.get("___sdcc_bcall")
        self.far_call = program.symbols.get("___call__banked")
        self.far_pointer = program.symbols.get("___call_banked_ptr", 0)
        self.long_jump = program.symbols.get("_longjmp")
        """It goes on where `setjmp` has returned before, so that path is counted already."""
        self._rom = program.rom
        types = _RETURN_TYPE.findall(program.cdb)
        self._narrow_results = {name for name, kind in types if kind in _VOID_OR_BYTE}
        self._narrow_results -= {name for name, kind in types if kind not in _VOID_OR_BYTE}
        self._starting_at = {symbol.address: symbol for symbol in objects.symbols}
        self._blocks: dict[int, list[Instruction]] = {}

    def in_rom(self, address: int) -> bool:
        return address >= 0 and address & 0xFFFF < ROM_END and rom_offset(address) < len(self._rom)

    def block(self, address: int) -> list[Instruction]:
        """The instructions from `address` up to and including one that changes the flow."""
        if address not in self._blocks:
            rom, offset = self._rom, rom_offset(address)
            shift = address - offset
            last = decode(rom, offset, address)
            found = self._blocks[address] = [last]
            while last.opcode.flow == "next":
                offset += last.opcode.length
                last = decode(rom, offset, offset + shift)
                found.append(last)
        return self._blocks[address]

    def target(self, instruction: Instruction) -> int:
        """Where a jump or call goes. The object file knows the bank of a named target."""
        assert instruction.target is not None
        if instruction.opcode.length == 3 and instruction.address + 1 in self.references:
            return self.references[instruction.address + 1]
        switchable = BANK_BYTES <= instruction.target < ROM_END
        return instruction.target | (instruction.address & ~0xFFFF if switchable else 0)

    def is_compiled(self, address: int) -> bool:
        """Whether a C function starts here."""
        symbol = self._starting_at.get(address)
        return symbol is not None and symbol.kind == "function"

    def may_return_address(self, entry: int) -> bool:
        """False for a C function whose result is too narrow to be a pointer."""
        symbol = self.objects.symbol_at(entry)
        return not (symbol and symbol.kind == "function" and symbol.name in self._narrow_results)

    def is_local_label(self, address: int) -> bool:
        """Whether this is a place in assembly that has no public name."""
        symbol = self.objects.symbol_at(address)
        if symbol is None or symbol.kind != "label" or symbol.module.origin == "library":
            return False
        return symbol.address != address or symbol.name.startswith("(")

    def is_jumped_to(self, reference: int) -> bool:
        """Whether the address at `reference` is the operand of a jump or call."""
        before = decode(self._rom, rom_offset(reference - 1), reference - 1).opcode
        return before.length == 3 and before.flow != "next" and reference - 2 not in self.references

    def is_sensible(self, place: int) -> bool:
        """Whether real code could have this jump or call: data has no relocations for them."""
        instruction = self.block(place)[0]
        if instruction.opcode.length == 3:
            return place + 1 in self.references
        if instruction.target is not None:
            return self.objects.symbol_at(self.target(instruction)) is not None
        return instruction.opcode.flow != "illegal"

    def address_list(self, start: int) -> list[int]:
        """The addresses that follow one another from `start`, up to the next symbol."""
        symbol = self.objects.symbol_at(start)
        places = range(start, symbol.address + symbol.size if symbol else start, 2)
        return [self.references[at] for at in takewhile(self.references.__contains__, places)]

    def is_crash(self, instruction: Instruction) -> bool:
        """Unused ROM reads as `rst $38`, which leads nowhere unless the game has put code there."""
        return instruction.code == _UNUSED_ROM and not self.objects.symbol_at(0x38)

    def is_crash_screen(self, address: int) -> bool:
        """GBDK's crash handler never returns, and keeps its stack in VRAM."""
        symbol = self.objects.symbol_at(address)
        return symbol is not None and symbol.name == "__HandleCrash"

    def starts_routine(self, target: int, jump: int) -> bool:
        """Whether a jump leaves its routine for another, rather than for a shared tail."""
        symbol = self._starting_at.get(target)
        if symbol is None or 0 <= jump - target < symbol.size:
            return False
        here = self.objects.symbol_at(jump)
        return symbol.kind == "function" or here is None or here.module is not symbol.module

    def jump_table(self, table: int | None, entry: int) -> list[int]:
        """The cases of a switch: `table` holds either their addresses or jumps to them."""
        if table is None or not self.in_rom(table):
            return []
        symbol = self.objects.symbol_at(table)
        if symbol and (symbol.kind == "data" or self.is_compiled(table)):
            return []
        end = symbol.address + symbol.size if symbol else table
        if table in self.references:
            return list(filter(self.in_rom, self.address_list(table)))
        cases = []
        end = _MODE_TABLE_END if table == self.MODE_TABLE else min(end, table + _LONGEST_TABLE)
        first = table
        while table < end:
            instruction = decode(self._rom, rom_offset(table), table)
            if instruction.code in _TABLE_ENTRIES:
                cases.append(table)
            elif instruction.code not in _TABLE_PADDING:
                break
            table = instruction.end
        # Assembly also jumps part of the way into an unrolled loop, whose start covers the rest.
        in_own_code = symbol is not None and symbol is self.objects.symbol_at(entry)
        return cases or [first] * in_own_code

    def arguments_pushed(self, call: int, depths: Mapping[int, int]) -> int:
        """The bytes pushed just before a call that the caller does not remove just after it."""
        lowest = depths[call]
        for place in filter(depths.__contains__, range(call - 1, call - 256, -1)):
            block = self.block(place)
            if block[-1].address != call or block[0].code == ADD_SP:
                break
            lowest = min(lowest, depths[place])
        pushed = depths[call] - lowest
        for instruction, following in pairwise(self.block(self.block(call)[0].end)):
            # SDCC reads the word on top by popping it and pushing it again.
            if instruction.pushes > 0 or (
                following.pushes > 0 and following.code == instruction.code + _POP_TO_PUSH
            ):
                break
            pushed += instruction.pushes
        return max(pushed, 0)
