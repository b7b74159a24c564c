"""Keeps the call graph between builds, since most edits change little or nothing of it.

The analysis is imported only when there is work for it.
"""

import hashlib
from bisect import bisect_left
from pathlib import Path

import msgspec

from gbforge.budget.objects import Kind, Objects, Symbol
from gbforge.budget.stack.model import CallGraph, place_of
from gbforge.debuginfo.symbols import in_rom, rom_offset
from gbforge.files import write_whole
from gbforge.toolchain.program import Program


class Memo(msgspec.Struct, frozen=True):
    path: Path
    tools: str
    """Changes whenever gbforge itself does."""


class _Module(msgspec.Struct, array_like=True):
    digest: bytes
    shapes: dict[str, bytes]
    """By symbol: a digest of all that the analysis could learn from it."""


class _Stored(msgspec.Struct):
    tools: str
    modules: dict[str, _Module]
    kinds: dict[str, Kind]
    """By symbol."""
    graph: CallGraph


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:16]


def _shape(symbol: Symbol, places: list[int], program: Program, objects: Objects) -> bytes | None:
    """Code without the linker's addresses; for data, only what it points at, if anything."""
    start = symbol.address
    inside = places[bisect_left(places, start) : bisect_left(places, start + symbol.size)]
    targets = [place_of(objects, objects.bases.get(at, objects.references[at])) for at in inside]
    if symbol.kind == "data":
        return _digest(repr(sorted(set(targets))).encode()) if targets else None
    offset = rom_offset(start)
    code = bytearray(program.rom[offset : offset + symbol.size] if in_rom(start) else b"")
    for at in inside:
        width = 1 if at in objects.halves else 2
        code[at - start : at - start + width] = bytes(width)
    addends = [objects.references[at] - objects.bases[at] for at in inside if at in objects.bases]
    return _digest(bytes(code) + repr((symbol.kind, targets, addends)).encode())


def _modules(program: Program, objects: Objects, old: dict[str, _Module]) -> dict[str, _Module]:
    modules, edited = {}, set()
    for module in program.modules:
        digest = _digest(module.object.text.encode())
        if module.name in old and old[module.name].digest == digest:
            modules[module.name] = old[module.name]
        else:
            modules[module.name] = _Module(digest, {})
            edited.add(module.name)
    places = sorted(objects.references)
    for symbol in objects.symbols:
        if symbol.module.name in edited and (shape := _shape(symbol, places, program, objects)):
            shapes = modules[symbol.module.name].shapes
            shapes[symbol.key] = shapes.get(symbol.key, b"") + shape
    return modules


def _load(memo: Memo) -> _Stored | None:
    try:
        stored = msgspec.msgpack.decode(memo.path.read_bytes(), type=_Stored)
    except OSError, ValueError:
        return None
    return stored if stored.tools == memo.tools else None


def _shapes(modules: dict[str, _Module]) -> dict[str, bytes]:
    return {key: shape for module in modules.values() for key, shape in module.shapes.items()}


def _kinds(objects: Objects) -> dict[str, Kind]:
    return {symbol.key: symbol.kind for symbol in objects.symbols}


def _reuse(
    stored: _Stored, modules: dict[str, _Module], program: Program, objects: Objects
) -> CallGraph | None:
    graph: CallGraph | None = stored.graph
    before, now = _shapes(stored.modules), _shapes(modules)
    changed = {key for key, _ in before.items() ^ now.items()}
    shared = {place for node in stored.graph.nodes.values() for place in node.runs_through}
    kinds = _kinds(objects)
    functions = {key for key, kind in (stored.kinds | kinds).items() if kind == "function"}
    if not changed <= functions - stored.graph.traced - shared:
        return None
    if edited := changed & stored.graph.nodes.keys():
        from gbforge.budget.stack.analysis import update

        graph = update(stored.graph, program, objects, edited)
    # What has moved to another module has another key, of which its users know nothing.
    gone = stored.kinds.keys() - kinds.keys()
    return graph if graph and gone.isdisjoint([*graph.nodes, *graph.watched]) else None


def call_graph(program: Program, objects: Objects, memo: Memo | None) -> CallGraph:
    stored = _load(memo) if memo else None
    modules = _modules(program, objects, stored.modules if stored else {}) if memo else {}
    graph = _reuse(stored, modules, program, objects) if stored else None
    if graph is None:
        from gbforge.budget.stack.analysis import analyse

        graph = analyse(program, objects)
    if memo and not (stored and stored.modules == modules):
        kept = _Stored(memo.tools, modules, _kinds(objects), graph)
        write_whole(memo.path, msgspec.msgpack.encode(kept))
    return graph
