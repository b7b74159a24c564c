"""A Tiled map once it is read: groups flattened, chunks joined and templates applied."""

from bisect import bisect_right
from pathlib import Path

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from gbforge.assets.editor_files import checked
from gbforge.assets.tiled import schema
from gbforge.errors import ForgeError, suggest

FLIPPED_X, FLIPPED_Y, FLIPPED_DIAGONALLY = 2**31, 2**30, 2**29
GID_BITS = 2**28 - 1

Value = bool | int | float | str


class Tileset(Struct, frozen=True):
    first_gid: int
    path: Path
    """The file that its images are relative to."""
    saved: schema.Tileset
    entries: dict[int, schema.TileEntry]
    """The tiles that have anything of their own, by ID."""


class Tile(Struct, frozen=True):
    id: int
    """Within its tile set, from 0, as Tiled shows it."""
    kind: str
    """Its class, or an empty string."""
    properties: dict[str, Value]
    has_shapes: bool
    """It has something in Tiled's collision editor."""
    tileset: Tileset


class MapObject(Struct, frozen=True):
    id: int
    name: str
    kind: str
    box: tuple[int, int, int, int]
    """The x, y, width and height in pixels of the upright box around it."""
    properties: dict[str, Value]


class Layer(Struct, frozen=True, kw_only=True):
    name: str
    kind: str
    visible: bool
    blended: bool
    """It, or a group around it, has an opacity, a tint or a blend mode."""
    offset: tuple[int, int]
    """In pixels, from the map's top left corner."""
    saved: schema.Layer
    gids: NDArray[np.uint32] | None = None
    """For a tile layer: (rows, columns) global tile IDs with their flip bits, and 0 for none."""
    objects: tuple[MapObject, ...] | None = None


class Tilesets(Struct, frozen=True):
    """Finds tiles by global ID."""

    members: list[Tileset]
    """In the order of their first IDs."""

    def tile(self, gid: int) -> Tile | None:
        """None when no tile set has it."""
        gid &= GID_BITS
        at = bisect_right(self.members, gid, key=lambda tileset: tileset.first_gid)
        if not at:
            return None
        tileset = self.members[at - 1]
        number, saved = gid - tileset.first_gid, tileset.saved
        if entry := tileset.entries.get(number):
            shapes = bool(entry.objectgroup and entry.objectgroup.objects)
            values = property_values(entry.properties, tileset.path)
            return Tile(number, entry.kind or entry.type, values, shapes, tileset)
        if saved.tilecount is not None and number >= saved.tilecount:
            return None
        return Tile(number, "", {}, False, tileset)


class TiledMap(Struct, frozen=True):
    path: Path
    width: int
    height: int
    """In cells. An infinite map is cut down to the cells that are painted."""
    tile_width: int
    tile_height: int
    layers: list[Layer]
    """From the bottom up."""
    tilesets: Tilesets

    def tiles(self, layer: Layer) -> tuple[list[tuple[int, Tile | None]], NDArray[np.intp]]:
        """The distinct (global ID, tile) of a tile layer, and each cell's number among them."""
        assert layer.gids is not None
        gids, numbers = np.unique(layer.gids, return_inverse=True)
        found = [(gid, self.tilesets.tile(gid)) for gid in gids.tolist()]
        for gid, tile in found:
            if gid & GID_BITS and tile is None:
                row, column = np.argwhere(layer.gids == gid)[0]
                raise ForgeError(
                    f"cell ({column}, {row}) of the layer {layer.name!r} has the tile "
                    f"{gid & GID_BITS}, which none of the map's tile sets has",
                    path=self.path,
                    fix="repaint the cell in Tiled, or add its tile set to the map",
                )
        return found, numbers.reshape(layer.gids.shape)

    def rows(self, layer: str | None = None) -> list[list[Tile | None]]:
        """The cells of the first tile layer, or of the one named. None is an empty cell."""
        layers = [one for one in self.layers if one.gids is not None]
        chosen = next((one for one in layers if layer in (None, one.name)), None)
        if chosen is None:
            raise ForgeError(
                "the map has no tile layer" + (f" named {layer!r}" if layer else ""),
                path=self.path,
                fix=suggest(layer, (one.name for one in layers)) if layer else "add one in Tiled",
            )
        tiles, numbers = self.tiles(chosen)
        return [[tiles[number][1] for number in row] for row in numbers.tolist()]


def property_values(entries: list[schema.Property], path: Path) -> dict[str, Value]:
    """The members of a property whose type is a class are named PROPERTY.MEMBER."""
    kinds: dict[str, type[Value]] = {"int": int, "object": int, "float": float, "bool": bool}
    values: dict[str, Value] = {}
    for entry in entries:
        if entry.type == "class":
            members = entry.value if isinstance(entry.value, dict) else {}
            inner = [_member(f"{entry.name}.{name}", value) for name, value in members.items()]
            values |= property_values(inner, path)
        else:
            what = f"a valid {entry.type} for the property {entry.name!r}"
            kind = kinds.get(entry.type, str)
            values[entry.name] = checked(entry.value, kind, path, what, "correct it in Tiled")
    return values


def _member(name: str, value: object) -> schema.Property:
    """JSON gives a class's members no type but that of their values. TMX gives a whole property."""
    if isinstance(value, schema.Property):
        return schema.Property(name, value.type, value.value)
    kinds = {dict: "class", bool: "bool", int: "int", float: "float"}
    return schema.Property(name, kinds.get(type(value), "string"), value)
