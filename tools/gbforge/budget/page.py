"""The report as one self-contained HTML page."""

import base64
import io
from importlib.resources import files
from typing import NamedTuple

import jinja2
import numpy as np
from PIL import Image

from gbforge.assets.graphics import decode_tiles
from gbforge.budget.enforce import problems
from gbforge.budget.report import Report, Scene, Usage
from gbforge.budget.scenes import VRAM_TILES, tile_index
from gbforge.budget.terminal import percent

MAP_ROWS = 8
TILE_COLUMNS = 16
SHADES = np.array([(232, 240, 216), (160, 184, 136), (80, 112, 88), (24, 40, 40)], np.uint8)


class Run(NamedTuple):
    """Part of one row of a map. `left` and `width` are percentages."""

    name: str
    description: str
    kind: str
    row: int
    left: float
    width: float


def _rows(start: int, stop: int, per_row: int) -> list[tuple[int, float, float]]:
    return [
        (row, 100 * (left - edge) / per_row, 100 * (min(stop, edge + per_row) - left) / per_row)
        for row in range(start // per_row, (stop - 1) // per_row + 1)
        for edge in [row * per_row]
        for left in [max(start, edge)]
    ]


def memory_map(usage: Usage) -> tuple[list[str], list[Run]]:
    """The address of each row, and the symbols. A map grows to show what lies past its end."""
    base = usage.start or 0
    rows = MAP_ROWS if usage.capacity > 256 else 1
    per_row = max(-(-usage.capacity // rows), 128)
    runs = []
    for part in usage.parts:
        start = (part.start or 0) - base
        stop = min(start + part.size, 2 * rows * per_row)
        facts = (f"{part.size:,} bytes at 0x{base + start:04X}", part.source)
        description = f"{part.name}: {', '.join(filter(None, facts))}"
        for low, high, kind in (
            (max(start, 0), min(stop, usage.capacity), part.kind),
            (max(start, usage.capacity), stop, "beyond"),
        ):
            if low < high:
                runs += [Run(part.name, description, kind, *at) for at in _rows(low, high, per_row)]
    rows = max([rows, *(run.row + 1 for run in runs)])
    return [f"{base + row * per_row:04X}" for row in range(rows)], runs


def vram_picture(report: Report, scene: Scene, bank: int) -> tuple[str, list[Run]]:
    """A PNG of the 384 tiles as a data URI, transparent where free, and the assets' places."""
    pixels = np.zeros((VRAM_TILES, 8, 8, 4), np.uint8)
    runs = []
    for name, origin in scene.assets.items():
        art = report.art[name]
        if not art.banks[bank]:
            continue
        tiles = decode_tiles(art.banks[bank])
        places = [tile_index(art.layer, origin + index) for index in range(len(tiles))]
        pixels[places, :, :, :3] = SHADES[tiles]
        pixels[places, :, :, 3] = 255
        description = f"{name}: {art.layer} tiles {origin}-{origin + len(tiles) - 1}"
        taken = set(places)
        starts = sorted(place for place in taken if place - 1 not in taken)
        stops = sorted(place + 1 for place in taken if place + 1 not in taken)
        for start, stop in zip(starts, stops, strict=True):
            runs += [
                Run(name, description, art.layer, *at) for at in _rows(start, stop, TILE_COLUMNS)
            ]
    sheet = (
        pixels.reshape(-1, TILE_COLUMNS, 8, 8, 4).swapaxes(1, 2).reshape(-1, 8 * TILE_COLUMNS, 4)
    )
    png = io.BytesIO()
    Image.fromarray(sheet).save(png, "PNG")
    return "data:image/png;base64," + base64.b64encode(png.getvalue()).decode(), runs


def css_color(color: int) -> str:
    return "#" + "".join(f"{(color >> shift & 31) * 255 // 31:02x}" for shift in (0, 5, 10))


def render_page(report: Report) -> str:
    jinja = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    jinja.filters.update(count="{:,}".format, percent=percent, css_color=css_color)
    source = files("gbforge.budget").joinpath("page.html.j2").read_text(encoding="utf-8")
    return jinja.from_string(source).render(
        report=report,
        problems=problems(report),
        memory_map=memory_map,
        vram_picture=vram_picture,
    )
