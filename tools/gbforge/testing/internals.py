"""Views of PyBoy's compiled objects, for what its public interface leaves out.

PyBoy cannot stop in the middle of a frame, tell which bank is mapped or whether the CPU is
halted, or escape from an illegal opcode. Its Cython classes are plain C structs, so these
ctypes mirrors of their .pxd files reach those fields. Each mirror's size is compared with the
real class before use, and pyproject.toml pins the release that they describe.
"""

import ctypes
from typing import Any

from gbforge.errors import ForgeError
from gbforge.testing.hardware import SAVE_BANK_BYTES


class _MemoryView(ctypes.Structure):
    _fields_ = (
        ("owner", ctypes.c_void_p),
        ("data", ctypes.c_void_p),
        ("shape", ctypes.c_ssize_t * 8),
        ("strides_and_suboffsets", ctypes.c_ssize_t * 16),
    )


_C_TYPES: dict[str, Any] = {
    "object": ctypes.py_object,
    "int": ctypes.c_int,
    "u8": ctypes.c_uint8,
    "i16": ctypes.c_int16,
    "u16": ctypes.c_uint16,
    "i64": ctypes.c_int64,
    "double": ctypes.c_double,
    "view": _MemoryView,
}


def _mirror(layout: str) -> Any:
    """A struct from `type name name[length] ...; ...`. Fields called _ are only stepped over."""
    fields: list[tuple[str, Any]] = [("head", ctypes.c_char * object.__basicsize__)]
    fields.append(("vtable", ctypes.c_void_p))
    for group in layout.split(";"):
        kind, *names = group.split()
        for entry in names:
            name, _, length = entry.removesuffix("]").partition("[")
            c_type = _C_TYPES[kind] * int(length) if length else _C_TYPES[kind]
            fields.append((f"_{len(fields)}" if name == "_" else name, c_type))
    return type("Mirror", (ctypes.Structure,), {"_fields_": fields})


_PYBOY = _mirror(
    "object mb _; i64 frame_count; object _; int paused; double _[2]; object _[2]; int _[4];"
    "object _; int _[2]; object _[12]; int _[5]; object _[4] hooks _[3]"
)
_MOTHERBOARD = _mirror(
    "object interaction _ ram lcd cpu _[3] cartridge _[2]; int _[4]; u8 _[1024]; u16 _; int _[2];"
    "u8 _[2]; i64 _; object _; u8 _[2] wram_bank _[4]; int double_speed _ cgb_mode;"
    "object breakpoints; int single_step _; i64 lifted_breakpoint"
)
_CPU = _mirror(
    "int IME interrupt_queued halted halted_during_ei _ bail; u8 ei_delay _[3] IF IE; i64 clocks;"
    "i16 A F B C D E; int HL SP PC; object _"
)
_LCD = _mirror(
    "int _; u8 vram0[8192] oam[160] _[5] next_mode transition; int frame_done first_frame reset"
    " stat_override _; u8 LY _; i16 mode3_adjustment; i64 clock clock_target;"
    "object _ stat _[3] renderer; u8 line_scroll[720]; i64 _ to_interrupt to_frame; int _[2];"
    "u8 _ vram1[8192]; object _[5]"
)
_STAT = _mirror("u8 value mode; int irq_line")
_RENDERER = _mirror(
    "object _; view tiles_cached sprites_cached; object _[2]; int _; object _[5]; view _[7];"
    "int _[10] window_line window_started"
)
_CARTRIDGE = _mirror(
    "object _; view rom ram; u8 _; int battery _; object _; u8 _; int _ ram_banks _[2];"
    "u16 ram_bank rom_bank low_rom_bank; int _[3]"
)
_RAM = _mirror("view work; u8 _[172] high[127]; int _")
_JOYPAD = _mirror("u8 directions buttons")


def _view(mirror: Any, instance: object, base: type | None = None) -> Any:
    if ctypes.sizeof(mirror) != (base or type(instance)).__basicsize__:
        raise ForgeError(
            f"this PyBoy's {type(instance).__name__} is not laid out as gbforge expects",
            fix="install gbforge again, which brings the compiled PyBoy release that it needs",
        )
    return _over(mirror, id(instance), instance)


def _over(c_type: Any, address: int, owner: object) -> Any:
    """A ctypes object at `address` that keeps the memory's owner alive."""
    view = c_type.from_address(address)
    view.owner = owner
    return view


def _bytes(array: Any) -> memoryview:
    return memoryview(array).cast("B")


def _contents(view: _MemoryView, length: int) -> memoryview:
    return _bytes(_over(ctypes.c_uint8 * length, view.data, view))


class Internals:
    def __init__(self, pyboy: Any) -> None:
        from pyboy.core.cartridge.base_mbc import BaseMBC

        self.pyboy = pyboy
        self.top = _view(_PYBOY, pyboy)
        self.board = _view(_MOTHERBOARD, self.top.mb)
        self.cpu = _view(_CPU, self.board.cpu)
        self.lcd = _view(_LCD, self.board.lcd)
        self.stat = _view(_STAT, self.lcd.stat)
        self.renderer = _view(_RENDERER, self.lcd.renderer)
        self.cartridge = _view(_CARTRIDGE, self.board.cartridge, BaseMBC)
        self.joypad = _view(_JOYPAD, self.board.interaction)
        ram = _view(_RAM, self.board.ram)
        rom = self.cartridge.rom
        self.rom = _contents(rom, rom.shape[0] * rom.shape[1])
        self.save_ram = _contents(self.cartridge.ram, self.cartridge.ram_banks * SAVE_BANK_BYTES)
        self.work_ram = _contents(ram.work, ram.work.shape[0])
        self.high_ram = _bytes(ram.high)
        self.vram = (_bytes(self.lcd.vram0), _bytes(self.lcd.vram1))
        self.oam = _bytes(self.lcd.oam)

    def forget_drawn_tiles(self) -> None:
        """After a direct write to VRAM, since the renderer keeps decoded tiles."""
        for flags in (self.renderer.tiles_cached, self.renderer.sprites_cached):
            ctypes.memset(flags.data, 0, flags.shape[0])

    def cpu_fields(self) -> Fields:
        """All of the CPU but its clock and its interrupt registers."""
        names = "A F B C D E HL SP PC IME interrupt_queued halted halted_during_ei ei_delay"
        return Fields((self.cpu, names))

    def beam_fields(self) -> Fields:
        """How far the LCD is through its frame."""
        timing = "clock clock_target to_interrupt to_frame LY next_mode transition"
        return Fields(
            (self.lcd, f"{timing} first_frame reset mode3_adjustment"),
            (self.stat, "mode irq_line"),
            (self.renderer, "window_line window_started"),
        )


class Fields:
    """Some fields of the mirrors, to save and put back together."""

    def __init__(self, *groups: tuple[Any, str]) -> None:
        self._fields = [(struct, name) for struct, names in groups for name in names.split()]

    def save(self) -> list[int]:
        return [getattr(struct, name) for struct, name in self._fields]

    def load(self, values: list[int]) -> None:
        for (struct, name), value in zip(self._fields, values, strict=True):
            setattr(struct, name, value)
