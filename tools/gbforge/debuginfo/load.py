"""Finds and reads the debug files that lie beside a ROM."""

from functools import lru_cache
from pathlib import Path

import msgspec

from gbforge.debuginfo.info import DebugInfo
from gbforge.debuginfo.symbols import MAX_DEBUG_BYTES, SYMBOL_SUFFIXES, read_symbols
from gbforge.errors import ForgeError
from gbforge.files import read_bytes, read_text
from gbforge.hardware import LARGEST_ROM_BYTES
from gbforge.toolchain.record import BuildRecord

_SUFFIXES = (*SYMBOL_SUFFIXES, ".cdb", ".debug.json")


def load_debug_info(rom: Path) -> DebugInfo:
    """The ROM and whichever of NAME.sym, .noi, .map, .cdb and .debug.json exist.

    The result is shared between callers until one of the files changes.
    """
    image = read_bytes(rom, LARGEST_ROM_BYTES)
    stamps = {}
    for suffix in _SUFFIXES:
        path = rom.with_name(rom.stem + suffix)
        if path.is_file():
            status = path.stat()
            stamps[suffix] = (status.st_mtime_ns, status.st_size)
    return _load(rom.absolute(), image, tuple(stamps.items()))


@lru_cache(maxsize=16)
def _load(rom: Path, image: bytes, stamps: tuple[tuple[str, object], ...]) -> DebugInfo:
    files = {suffix: rom.with_name(rom.stem + suffix) for suffix, _ in stamps}
    cdb = read_text(files[".cdb"], MAX_DEBUG_BYTES) if ".cdb" in files else ""
    record = _read_record(files[".debug.json"]) if ".debug.json" in files else None
    # A .noi also holds bank numbers, but gbforge writes none. A .map cuts long names.
    order = (".sym",) if record else (".noi", ".sym", ".map")
    tables = (read_symbols(files[suffix]) for suffix in order if suffix in files)
    return DebugInfo(next(filter(None, tables), {}), cdb, image, record, rom.parent)


def _read_record(path: Path) -> BuildRecord:
    try:
        return msgspec.json.decode(read_text(path, MAX_DEBUG_BYTES), type=BuildRecord)
    except msgspec.DecodeError as error:
        raise ForgeError(
            f"this is not the build record of this gbforge: {error}",
            path=path,
            fix="build the game again",
        ) from None
