"""The objects of object layers."""

import math
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from gbforge.assets.editor_files import checked, linked_file
from gbforge.assets.tiled import schema
from gbforge.assets.tiled.document import SAVE_AGAIN, read_document
from gbforge.assets.tiled.model import (
    MapObject,
    Tile,
    Tileset,
    Tilesets,
    Value,
    property_values,
)


def read_tileset(entry: Any, referrer: Path) -> Tileset:
    """A tile set that `referrer` holds or links to."""
    link = checked(entry, schema.TilesetLink, referrer, "a Tiled tile set", SAVE_AGAIN)
    path = linked_file(link.source, referrer) if link.source else referrer
    document = read_document(path) if link.source else entry
    saved = checked(document, schema.Tileset, path, "a Tiled tile set", SAVE_AGAIN)
    return Tileset(link.firstgid, path, saved, {tile.id: tile for tile in saved.tiles})


def _anchor(tile: Tile | None) -> tuple[float, float]:
    """Where an object's position lies in it, as fractions of its width and height."""
    if tile is None:
        return 0, 0
    alignment = tile.tileset.saved.objectalignment.replace("unspecified", "bottomleft")
    across = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
    return across, 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5


def _box(
    saved: schema.Object, tile: Tile | None, shift: tuple[int, int]
) -> tuple[int, int, int, int]:
    across, down = _anchor(tile)
    points = [(point.x, point.y) for point in saved.polygon or saved.polyline] or [
        ((right - across) * saved.width, (bottom - down) * saved.height)
        for right in (0, 1)
        for bottom in (0, 1)
    ]
    cos, sin = (turn(math.radians(saved.rotation)) for turn in (math.cos, math.sin))
    xs = [round(saved.x + x * cos - y * sin) + shift[0] for x, y in points]
    ys = [round(saved.y + x * sin + y * cos) + shift[1] for x, y in points]
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)


class _Template(Struct, frozen=True):
    fields: dict[str, Any]
    tile: Tile | None
    properties: dict[str, Value]


class ObjectReader(Struct):
    path: Path
    tilesets: Tilesets
    _templates: dict[str, _Template] = field(default_factory=dict)

    def _template(self, name: str) -> _Template:
        if name not in self._templates:
            path = linked_file(name, self.path)
            saved = checked(read_document(path), schema.Template, path, "a template", SAVE_AGAIN)
            base = checked(saved.object, schema.Object, path, "a Tiled object", SAVE_AGAIN)
            tilesets = Tilesets([read_tileset(saved.tileset, path)] if saved.tileset else [])
            properties = property_values(base.properties, path)
            self._templates[name] = _Template(saved.object, tilesets.tile(base.gid), properties)
        return self._templates[name]

    def read(self, entry: dict[str, Any], shift: tuple[int, int]) -> MapObject:
        name = entry.get("template")
        base = self._template(str(name)) if name else _Template({}, None, {})
        saved = checked(base.fields | entry, schema.Object, self.path, "a Tiled object", SAVE_AGAIN)
        tile = self.tilesets.tile(saved.gid) if "gid" in entry else base.tile
        inherited = (tile.properties if tile else {}) | base.properties
        return MapObject(
            saved.id,
            saved.name,
            saved.kind or saved.type or (tile.kind if tile else ""),
            _box(saved, tile, shift),
            inherited | property_values(saved.properties, self.path),
        )
