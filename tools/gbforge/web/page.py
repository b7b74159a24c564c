"""Puts a ROM, the emulator and the player into one page."""

import base64
import gzip
from pathlib import Path

import jinja2

from gbforge.toolchain.header import read_title
from gbforge.web.emulator import VERSION, load_emulator


def _packed(data: bytes) -> str:
    return base64.b64encode(gzip.compress(data, compresslevel=6, mtime=0)).decode()


def render_page(rom: bytes, name: str, title: str | None = None) -> str:
    """Saves are kept under `name` and the cartridge's title, so they outlive a new build."""
    emulator = load_emulator()
    jinja = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        undefined=jinja2.StrictUndefined,
        autoescape=True,
    )
    return jinja.get_template("page.html.j2").render(
        title=title or read_title(rom).title() or name,
        licence=emulator.licence,
        version=VERSION,
        parts={
            "saveKey": f"gbforge/{name}/{read_title(rom)}",
            "rom": _packed(rom),
            "script": _packed(emulator.script),
            "wasm": _packed(emulator.wasm),
        },
    )
