"""ROM by bank, WRAM, HRAM and save RAM, symbol by symbol."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice, takewhile
from typing import Literal

from msgspec.structs import replace

from gbforge.budget.objects import Symbol
from gbforge.budget.report import Fault, Part, Usage
from gbforge.hardware import BANK_BYTES, HRAM, OAM, ROM_END, SAVE_RAM, WRAM
from gbforge.project.manifest import Manifest

Space = Literal["rom", "wram", "hram", "save_ram"]
Regions = dict[tuple[Space, int], list[Symbol]]
"""Symbols in order of address, by space and bank."""

HEADER_BYTES = 0x200
"""The vectors, the header and start-up code come before everything that the linker places."""
PARTS_OF_A_TOTAL = 10
SHADOW_OAM = Part("shadow_OAM", len(OAM), WRAM.start, kind="runtime")
DMA_ROUTINE = Part("OAM DMA routine", 12, HRAM.start, kind="runtime")
# SWITCH_ROM and banked calls write one register: five bits on the MBC1, eight on the MBC5.
MAPPER_BANKS = {"none": 2, "mbc1": 32, "mbc5": 256, "auto": 256}

_SPACE_LABELS = {"rom": "ROM", "wram": "WRAM", "hram": "HRAM", "save_ram": "Save RAM"}
_OVERWRITTEN: dict[Space, tuple[str, range]] = {
    "rom": ("the cartridge header", range(0x104, 0x150)),
    "hram": ("the OAM DMA routine", HRAM[: DMA_ROUTINE.size]),
}
"""What the build or start-up writes where the linker has put nothing."""
_AREA_SPACES: dict[Space, str] = {
    "rom": r"_(?:CODE(?:_(\d+))?|LIT(?:_(\d+))?|HOME|BASE|INITIALIZER|GSINIT|GSFINAL)",
    "wram": r"_(?:DATA|BSS|INITIALIZED|HEAP|HEAP_END)",
    "hram": r"_HRAM\w*",
    "save_ram": r"_DATA_(\d+)",
}
MOVE_TO_BANKS = (
    "put `#pragma bank 255` at the top of large C files and mark their functions BANKED, "
    "and set `[build] bank_assets = true` in game.toml to move the assets"
)
SPLIT_THE_BANK = (
    "split its largest file, and let `#pragma bank 255` and `[build] bank_assets = true` "
    "choose banks with room"
)


@cache
def _named_region(area: str) -> tuple[Space, int] | None:
    for space, pattern in _AREA_SPACES.items():
        if match := re.fullmatch(pattern, area):
            return space, int(match[match.lastindex]) if match.lastindex else 0
    return None


def region_of(symbol: Symbol) -> tuple[Space, int] | None:
    """By the name of its area where possible, since what overflows has a misleading address."""
    if region := _named_region(symbol.area):
        return region
    bank, address = divmod(symbol.address, 0x10000)
    if address < ROM_END:
        return "rom", bank
    if address in SAVE_RAM:
        return "save_ram", bank
    if address in WRAM:
        return "wram", 0
    return ("hram", 0) if address in HRAM else None


def sort_into_regions(symbols: Iterable[Symbol]) -> Regions:
    regions: Regions = defaultdict(list)
    for symbol in symbols:
        if region := region_of(symbol):
            regions[region].append(symbol)
    return regions


def _parts(regions: Regions, space: Space, bank: int = 0) -> list[Part]:
    """Neighbours of one name, such as a file's strings, become one part."""
    parts: list[Part] = []
    last = None
    for symbol in regions.get((space, bank), ()):
        start, size = symbol.address - (bank << 16), symbol.size
        if last == (symbol.name, symbol.source, symbol.address):
            before = parts.pop().size
            start, size = start - before, size + before
        parts.append(Part(symbol.name, size, start, symbol.source, symbol.module.origin))
        last = symbol.name, symbol.source, symbol.end
    return parts


def _span(part: Part) -> range:
    assert part.start is not None
    return range(part.start, part.start + part.size)


def _covered(parts: Iterable[Part]) -> int:
    """Bytes that hold anything. Variables placed with `__at` may share theirs."""
    total = end = 0
    for span in sorted(map(_span, parts), key=lambda span: span.start):
        total += max(0, span.stop - max(span.start, end))
        end = max(end, span.stop)
    return total


def _within(parts: Iterable[Part], window: range) -> list[Part]:
    cut = ((part, _span(part)) for part in parts)
    return [
        Part(part.name, stop - start, start, part.source, part.kind)
        for part, span in cut
        if (start := max(span.start, window.start)) < (stop := min(span.stop, window.stop))
    ]


def _bytes(
    label: str, parts: list[Part], room: range, fix: str, budget: int | None = None
) -> Usage:
    beyond = max((_span(part).stop for part in parts), default=0) - room.stop
    return Usage(
        label=label,
        unit="bytes",
        # Whatever lies past the end is too much, even if there are gaps before it.
        used=max(_covered(parts), len(room) + beyond if beyond > 0 else 0),
        capacity=len(room),
        budget=budget,
        start=room.start,
        parts=parts,
        fix=fix,
    )


def _total(label: str, parts: list[Part], capacity: int, budget: int | None, fix: str) -> Usage:
    largest = sorted(parts, key=lambda part: -part.size)[:PARTS_OF_A_TOTAL]
    return Usage(
        label=label,
        unit="bytes",
        used=sum(part.size for part in parts),
        capacity=capacity,
        budget=budget,
        parts=[Part(part.name, part.size, None, part.source, part.kind) for part in largest],
        fix=fix,
    )


def rom_usages(regions: Regions, manifest: Manifest) -> dict[str, Usage]:
    budget, mapper = manifest.budget, manifest.cartridge.mapper
    low, high = range(BANK_BYTES), range(BANK_BYTES, ROM_END)
    fixed = [Part("vectors and header", HEADER_BYTES, 0, kind="runtime")]
    fixed += _within(_parts(regions, "rom"), range(HEADER_BYTES, 1 << 32))
    numbers = sorted(bank for space, bank in regions if space == "rom" and bank)
    banks = {bank: _parts(regions, "rom", bank) for bank in numbers}
    everything = [*fixed, *(part for parts in banks.values() for part in parts)]
    last = max(banks, default=1)

    usages = {}
    if banks:
        capacity = MAPPER_BANKS[mapper] * BANK_BYTES
        usages["rom"] = _total("ROM", everything, capacity, budget.rom, "")
    else:
        # With nothing to switch to, the fixed code and data may run on into bank 1.
        usages["rom"] = _total("ROM", everything, high.stop, budget.rom, MOVE_TO_BANKS)
        banks[1] = _within(fixed, range(high.start, 1 << 32))
        fixed = _within(fixed, low)
    if numbers or budget.rom_banks is not None:
        usages["rom_banks"] = Usage(
            label="ROM banks",
            unit="banks",
            used=last + 1,
            capacity=MAPPER_BANKS[mapper],
            budget=budget.rom_banks,
            parts=[
                Part(f"bank {bank}: {part.name}", part.size, None, part.source, part.kind)
                for bank in numbers
                if bank >= min(MAPPER_BANKS[mapper], budget.rom_banks or last + 1)
                for part in banks[bank]
            ],
            fix=f"bank {last} is past the last that the cartridge can switch to: use lower banks"
            + (', or set `[cartridge] mapper = "mbc5"`' if mapper in ("none", "mbc1") else ""),
        )
    usages["rom_bank_0"] = _bytes("ROM bank 0", fixed, low, MOVE_TO_BANKS, budget.rom_bank_0)
    usages["rom_bank_0"] = replace(usages["rom_bank_0"], spills=not numbers)
    for bank, parts in banks.items():
        fix = SPLIT_THE_BANK if numbers or usages["rom"].used <= high.stop else ""
        usages[f"rom_bank_{bank}"] = _bytes(f"ROM bank {bank}", parts, high, fix)
    return usages


def ram_usages(regions: Regions, manifest: Manifest, chain: list[Part] | None) -> dict[str, Usage]:
    """`chain` is the deepest chain of calls, or None when the stack has no bound."""
    budget = manifest.budget
    variables = [SHADOW_OAM, *_parts(regions, "wram")]
    highest = max(variables, key=lambda part: _span(part).stop)
    room = WRAM.stop - _span(highest).stop
    depth = sum(frame.size for frame in chain or ())
    if depth < highest.size or room < 0:
        fix = "make large arrays smaller, or `const` so that they stay in ROM"
    else:
        fix = "make the stack or the variables smaller"
    wram = _bytes("WRAM", variables, WRAM, fix, budget.wram)
    stack = [Part("stack", depth, WRAM.stop - depth, kind="stack")] if depth else []
    usages = {"wram": replace(wram, used=wram.used + depth, parts=variables + stack)}
    if chain is not None:
        fix = (
            f"the stack would run into '{highest.name}': use smaller locals or fewer nested calls, "
            "or free some WRAM"
        )
        usages["stack"] = Usage(
            label="Stack",
            unit="bytes",
            used=depth,
            capacity=max(room, 0),
            budget=budget.stack,
            parts=chain,
            fix=fix if room >= 0 else "",
        )
    fast = [DMA_ROUTINE, *_parts(regions, "hram")]
    usages["hram"] = _bytes("HRAM", fast, HRAM, "move variables to WRAM", budget.hram)
    return usages


def save_ram_usages(regions: Regions, manifest: Manifest) -> dict[str, Usage]:
    numbers = sorted(bank for space, bank in regions if space == "save_ram")
    if not numbers:
        return {}
    size = manifest.cartridge.save_ram * 1024
    banks = {bank: _parts(regions, "save_ram", bank) for bank in numbers}
    everything = [part for parts in banks.values() for part in parts]
    total = _total("Save RAM", everything, size, manifest.budget.save_ram, "")
    usages = {"save_ram": replace(total, used=sum(map(_covered, banks.values())))}
    for bank, parts in banks.items():
        if bank * len(SAVE_RAM) < size:
            room, fix = SAVE_RAM, "move variables to another bank of save RAM, or save less"
        else:
            room = SAVE_RAM[:0]
            fix = (
                f"the cartridge has no such bank: raise `[cartridge] save_ram` from {size // 1024}"
            )
        usages[f"save_ram_bank_{bank}"] = _bytes(f"Save RAM bank {bank}", parts, room, fix)
    return usages


def _overlap(space: Space, first: str, second: str, shared: range) -> Fault:
    return Fault(
        f"{_SPACE_LABELS[space]}: {first} and {second} overlap by {len(shared):,} "
        f"byte{'s' * (len(shared) > 1)} at 0x{shared.start & 0xFFFF:04X}",
        "give the one with a fixed address another, or leave its place to the linker",
    )


def _overlaps_in(space: Space, symbols: list[Symbol]) -> Iterator[Fault]:
    def named(symbol: Symbol) -> str:
        return f"'{symbol.name}' ({symbol.source})"

    furthest = symbols[0]
    for symbol in symbols[1:]:
        # Two `__at` variables at one address are a deliberate alias.
        if symbol.address < furthest.end and (symbol.area or furthest.area):
            shared = range(symbol.address, min(symbol.end, furthest.end))
            yield _overlap(space, named(symbol), named(furthest), shared)
        if symbol.end > furthest.end:
            furthest = symbol
    if space in _OVERWRITTEN:
        title, span = _OVERWRITTEN[space]
        for symbol in takewhile(lambda symbol: symbol.address < span.stop, symbols):
            shared = range(max(symbol.address, span.start), min(symbol.end, span.stop))
            if shared and symbol.module.origin != "library":
                yield _overlap(space, named(symbol), title, shared)


def overlaps(regions: Regions) -> Iterator[Fault]:
    """In each region, the first thing with an address of its own that lies on something else."""
    for (space, bank), symbols in regions.items():
        if (space, bank) == ("rom", 1):
            # `__at` in the switchable half of the address space means bank 1.
            placed = [it for it in regions.get(("rom", 0), ()) if not _named_region(it.area)]
            moved = [replace(it, address=1 << 16 | it.address) for it in placed]
            symbols = sorted([*symbols, *moved], key=lambda symbol: symbol.address)
        yield from islice(_overlaps_in(space, symbols), 1)
