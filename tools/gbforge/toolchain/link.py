"""Runs the linker, and works out where it put every module."""

import re
from collections.abc import Sequence

from gbforge.errors import ForgeError
from gbforge.hardware import BANK_BYTES, ROM_END, SAVE_RAM
from gbforge.toolchain.backends import LINKER_SYMBOLS
from gbforge.toolchain.banks import BANKED_AREA
from gbforge.toolchain.debug_files import DebugFiles, Linked
from gbforge.toolchain.program import Area, Module, Program
from gbforge.toolchain.units import Compiled
from gbforge.toolchain.workshop import Workshop

HEX_DATA, HEX_UPPER_ADDRESS = 0, 4


def _banked_bases(modules: Sequence[Compiled]) -> dict[str, int]:
    bases = {}
    for module in modules:
        for section in module.object.sections:
            if (banked := BANKED_AREA.fullmatch(section.area)) and section.area != "_CODE_0":
                start = BANK_BYTES if banked[1] == "CODE" else SAVE_RAM.start
                bases[section.area] = int(banked[2]) << 16 | start
    return bases


def _image(intel_hex: str, areas: Sequence[Area]) -> bytes:
    """The Game Boy's linker writes offsets into the cartridge, not CPU addresses."""
    in_rom = (area for area in areas if area.start < ROM_END)
    end = max(max(0, area.bank - 1) * BANK_BYTES + area.start + area.size for area in in_rom)
    image = bytearray(b"\xff" * end)
    upper = 0
    for line in intel_hex.split():
        record = bytes.fromhex(line[1:])
        start, data = upper << 16 | int.from_bytes(record[1:3], "big"), record[4:-1]
        if record[3] == HEX_UPPER_ADDRESS:
            upper = int.from_bytes(data, "big")
        elif record[3] == HEX_DATA:
            image[start : start + len(data)] = data
    return bytes(image[:end])


def _area(name: str, address: int, size: int, base: int) -> Area:
    return Area(name, base >> 16, address - (base & ~0xFFFF), size)


def link(modules: Sequence[Compiled], workshop: Workshop) -> tuple[Program, DebugFiles]:
    objects = [f"{index}.o" for index in range(len(modules))]
    for name, module in zip(objects, modules, strict=True):
        (workshop.folder / name).write_text(module.object.without_debug_symbols(), "latin-1")
    banked = _banked_bases(modules)
    script = "".join(f"-b {name}={address:#x}\n" for name, address in banked.items())
    (workshop.folder / "banks.lk").write_text(script)
    succeeded, messages = workshop.run(workshop.backend.link(objects, "rom.ihx", "banks.lk"))
    if not succeeded or "?ASlink-" in messages:
        raise ForgeError("the linker failed", notes=messages.splitlines())

    listing = (workshop.folder / "rom.noi").read_text("latin-1")
    starts = {name: int(at, 16) for name, at in re.findall(r"^DEF s_(\S+) (\w+)", listing, re.M)}
    ends = dict(starts)
    fixed_areas: list[Area] = []
    linked = []
    for module in modules:
        # The linker lays each area's sections end to end, in the order of its arguments.
        addresses, pieces = [], []
        for section in module.object.sections:
            if section.address is None:
                address = ends[section.area]
                ends[section.area] += section.size
                piece = _area(section.area, address, section.size, banked.get(section.area, 0))
            else:
                address = section.address
                piece = _area(section.area, address, section.size, address)
                fixed_areas += [piece] if section.size else []
            addresses.append(address)
            pieces += [piece] if section.size else []
        linked.append(Linked(module, addresses, tuple(pieces)))

    areas = [
        _area(name, start, ends[name] - start, banked.get(name, 0))
        for name, start in starts.items()
        if ends[name] > start
    ] + fixed_areas
    symbols = dict(LINKER_SYMBOLS)
    for each in linked:
        symbols |= each.locate(each.module.object.defined)
    debug = DebugFiles(linked, symbols)
    program = Program(
        backend=workshop.backend.name,
        rom=_image((workshop.folder / "rom.ihx").read_text(), areas),
        areas=tuple(sorted(areas, key=lambda area: (area.bank, area.start))),
        modules=tuple(
            Module(m.name, m.origin, m.unit.source if m.unit else None, each.pieces, m.object)
            for m, each in zip(modules, linked, strict=True)
        ),
        symbols=symbols,
        cdb=debug.cdb,
    )
    return program, debug
