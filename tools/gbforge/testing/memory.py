"""A console's memory, read without disturbing the hardware or seeing the hooks."""

import operator
from collections.abc import Iterable
from typing import TYPE_CHECKING, overload

from gbforge.debuginfo.symbols import format_address, rom_offset
from gbforge.hardware import BANK_BYTES, BANKED_WRAM, OAM, ROM_END, SAVE_RAM, VRAM, WRAM
from gbforge.testing.errors import BadValueError
from gbforge.testing.hardware import SAVE_BANK_BYTES, VBK, WRAM_BANK_BYTES
from gbforge.testing.recording import Write

if TYPE_CHECKING:
    from gbforge.testing.console import Console

_REGION_ENDS = (
    BANK_BYTES,
    ROM_END,
    VRAM.stop,
    SAVE_RAM.stop,
    BANKED_WRAM.start,
    WRAM.stop,
    OAM.start,
    OAM.stop,
    0x10000,
)

Key = int | slice | tuple[int, int] | tuple[int, slice]


class Memory:
    """`memory[address]`, `memory[start:end]` (bytes) and either of them after a bank number.

    Without a bank, the one that is mapped now is meant. Save RAM is open even while the game
    has it locked. A write below 0x8000 goes to the mapper, as the CPU's would.
    """

    def __init__(self, console: Console) -> None:
        self._console = console

    @overload
    def __getitem__(self, key: int | tuple[int, int]) -> int: ...
    @overload
    def __getitem__(self, key: slice | tuple[int, slice]) -> bytes: ...
    def __getitem__(self, key: Key) -> int | bytes:
        if type(key) is int and key in WRAM:
            value: int = self._console.emulator.pyboy.memory[key]
            return value
        bank, where = key if isinstance(key, tuple) else (None, key)
        if not isinstance(where, slice):
            return self.read(where, 1, bank)[0]
        start, end = _bounds(where)
        return self.read(start, end - start, bank)[:: where.step]

    def __setitem__(self, key: Key, value: int | Iterable[int]) -> None:
        bank, where = key if isinstance(key, tuple) else (None, key)
        if isinstance(where, slice) and where.step not in (None, 1):
            raise BadValueError("a write cannot skip addresses", fix="write each in a loop")
        start, end = _bounds(where) if isinstance(where, slice) else (where, where + 1)
        try:
            data = bytes(list(value) if isinstance(value, Iterable) else [value] * (end - start))
        except ValueError, TypeError:
            raise BadValueError(f"{value!r} is not bytes", fix="give 0 to 255 for each") from None
        if len(data) != end - start:
            raise BadValueError(f"{len(data)} bytes were given for {end - start} addresses")
        self.write(start, data, bank)

    def read(self, address: int, size: int, bank: int | None = None) -> bytes:
        data = b""
        for start, length in _pieces(address, size):
            if found := self._storage(start, bank):
                data += found[0][found[1] : found[1] + length]
            else:
                data += bytes(self._console.emulator.pyboy.memory[start : start + length])
        return data

    def write(self, address: int, data: bytes, bank: int | None = None) -> None:
        bus = self._console.emulator.pyboy.memory
        for start, length in _pieces(address, len(data)):
            piece = data[start - address :][:length]
            used = self.mapped_bank(start) if bank is None else bank
            found = self._storage(start, used) if start >= ROM_END else None
            self._console.note(Write(used << 16 | start, piece))
            if found is None:
                bus[start : start + length] = piece
            else:
                memoryview(found[0])[found[1] : found[1] + length] = piece
                if start in VRAM:
                    self._console.emulator.internals.forget_drawn_tiles()

    def mapped_bank(self, address: int) -> int:
        emulator = self._console.emulator
        inside = emulator.internals
        if BANK_BYTES <= address < ROM_END:
            return int(inside.cartridge.rom_bank)
        if address in VRAM and inside.board.cgb_mode:
            return int(emulator.pyboy.memory[VBK] & 1)
        if address in SAVE_RAM:
            return int(inside.cartridge.ram_bank % inside.cartridge.ram_banks)
        return int(inside.board.wram_bank) if address in BANKED_WRAM else 0

    def _storage(self, address: int, bank: int | None) -> tuple[bytes | memoryview, int] | None:
        """The buffer and offset behind `address`, or None for what only the bus can reach."""
        emulator = self._console.emulator
        inside = emulator.internals
        if bank is None:
            bank = self.mapped_bank(address)
        buffer: bytes | memoryview
        if address < ROM_END:
            buffer = emulator.image
            offset = address if address < BANK_BYTES else rom_offset(bank << 16 | address)
        elif address in VRAM:
            buffer, offset = inside.vram[bank] if bank in (0, 1) else b"", address - VRAM.start
        elif address in SAVE_RAM:
            buffer, offset = inside.save_ram, bank * SAVE_BANK_BYTES + address - SAVE_RAM.start
        elif address in WRAM:
            extra_banks = max(bank - 1, 0) if address in BANKED_WRAM else 0
            buffer, offset = inside.work_ram, extra_banks * WRAM_BANK_BYTES + address - WRAM.start
        elif address in OAM:
            buffer, offset = inside.oam, address - OAM.start
        else:
            return None
        if not 0 <= offset < len(buffer):
            raise BadValueError(
                f"this console has no bank at {format_address(bank << 16 | address)}"
            )
        return buffer, offset


def _bounds(where: slice) -> tuple[int, int]:
    return where.start or 0, 0x10000 if where.stop is None else where.stop


def _pieces(address: int, size: int) -> Iterable[tuple[int, int]]:
    """The start and length of the part that lies in each region of the memory map."""
    address = operator.index(address)
    end = address + size
    if not 0 <= address <= end <= 0x10000:
        raise BadValueError(
            f"{size} bytes at {address:#06x} do not lie within 0x0000-0xffff",
            fix="give a bank apart from the address, as in memory[2, 0x4000]",
        )
    for limit in _REGION_ENDS:
        if address < limit and address < end:
            yield address, min(end, limit) - address
            address = limit
