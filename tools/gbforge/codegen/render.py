"""Jinja2 rendering of assets as C."""

import functools
import re
from collections.abc import Iterable

import jinja2

from gbforge.assets.model import Asset
from gbforge.codegen.placement import Placement
from gbforge.resources import cache_folder, rom_source

INDENT = "    "
HEX_BYTES = [f"0x{value:02X}," for value in range(256)]


def _rows(items: list[str], per_line: int) -> str:
    starts = range(0, len(items), per_line)
    return "\n".join(INDENT + " ".join(items[start : start + per_line]) for start in starts)


def c_bytes(values: Iterable[int], per_line: int = 16) -> str:
    """The indented body of a uint8_t array, in hexadecimal."""
    return _rows([HEX_BYTES[value] for value in bytes(list(values))], per_line)


def c_values(values: Iterable[object], per_line: int = 16) -> str:
    """The indented body of an array of any type."""
    return _rows([f"{value}," for value in values], per_line)


def c_string(text: str) -> str:
    """A string literal. Octal escapes keep any text from ending it or forming a trigraph."""
    plain = frozenset(range(32, 127)) - frozenset(b'"\\?')
    return '"' + "".join(chr(b) if b in plain else f"\\{b:03o}" for b in text.encode()) + '"'


def c_comment(text: object) -> str:
    """Text that cannot end, extend or nest either kind of comment."""
    return re.sub(r"[^ -~]|[*\\?]", "_", str(text))


class _TemplateCache(jinja2.FileSystemBytecodeCache):
    """Compiling a template takes longer than rendering it, but a cache must never stop a build."""

    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        try:
            cache_folder("templates").mkdir(parents=True, exist_ok=True)
            super().dump_bytecode(bucket)
        except OSError:
            pass


@functools.cache
def environment() -> jinja2.Environment:
    jinja = jinja2.Environment(
        loader=jinja2.FileSystemLoader(rom_source("templates")),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        bytecode_cache=_TemplateCache(str(cache_folder("templates"))),
    )
    jinja.filters.update(c_bytes=c_bytes, c_values=c_values, c_string=c_string, c_comment=c_comment)
    return jinja


def render_asset(asset: Asset, place: Placement) -> dict[str, str]:
    """NAME.h and NAME.c, by file name."""
    names = {"name": asset.name, "data": asset.data, "vram": asset.vram, "place": place}
    return {
        f"{asset.name}.{kind}": environment()
        .get_template(f"{asset.template}.{kind}.j2")
        .render(names)
        for kind in "hc"
    }
