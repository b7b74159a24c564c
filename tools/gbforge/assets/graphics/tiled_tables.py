"""A Tiled map's collision and object layers as tables for C."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from gbforge.assets.graphics.data import Column, Grid, ObjectTable
from gbforge.assets.tiled.model import Layer, MapObject, Tile, TiledMap, Value
from gbforge.errors import ForgeError, suggest
from gbforge.project.c_language import INTEGER_RANGES, c_name, c_names

SOLID_PROPERTIES = ("collides", "collision", "solid")
FRACTION = 256
"""The Game Boy has no floating point, so a float property is stored in 256ths."""
PROPERTY_TYPES = ("uint8_t", "int8_t", "uint16_t", "int16_t", "int32_t")
"""A property takes the first that holds it."""
MAX_NAMES = 255
MAX_CELL_ID = 254


def holds_data(layer: Layer) -> bool:
    """The layer's tiles stand for numbers, not for pictures."""
    name, kind = layer.name.lower(), layer.kind.strip().lower()
    return layer.gids is not None and (kind == "data" or "collision" in name or "collision" in kind)


def _is_solid(tile: Tile | None) -> bool:
    if tile is None:
        return False
    flags = (value for name, value in tile.properties.items() if name.lower() in SOLID_PROPERTIES)
    return tile.has_shapes or any(value is True for value in flags)


def _unique_names(labels: Iterable[tuple[str, int]]) -> dict[str, int]:
    """The number of each label whose C name no other has."""
    pairs = [(c_name(label), number) for label, number in labels]
    uses = Counter(name for name, _ in pairs)
    return {name: number for name, number in pairs if name and uses[name] == 1}


def _grid(tiled: TiledMap, layer: Layer, name: str) -> Grid:
    found, numbers = tiled.tiles(layer)
    tiles = [tile for _, tile in found]
    uses: Counter[int] = Counter()
    for tile, count in zip(tiles, np.bincount(numbers.ravel()).tolist(), strict=True):
        if tile:
            uses[tile.tileset.first_gid] += count
    if not uses:
        return Grid(name, np.zeros(numbers.shape, np.uint8))
    tileset = max(tiled.tilesets.members, key=lambda member: uses[member.first_gid])
    for number, tile in enumerate(tiles):
        if tile and (tile.tileset.first_gid != tileset.first_gid or tile.id > MAX_CELL_ID):
            row, column = np.argwhere(numbers == number)[0]
            raise ForgeError(
                f"cell ({column}, {row}) of the layer {layer.name!r} has tile {tile.id} of "
                f"{tile.tileset.saved.name!r}; as one byte a cell, the layer may have IDs up to "
                f"{MAX_CELL_ID} from one tile set, and most of it is from {tileset.saved.name!r}",
                path=tiled.path,
                fix="repaint that cell, or paint the layer with a small tile set of its own",
            )
    values = np.array([tile.id + 1 if tile else 0 for tile in tiles], np.uint8)
    classed = (entry for entry in tileset.entries.values() if entry.id <= MAX_CELL_ID)
    named = _unique_names((entry.kind or entry.type, entry.id + 1) for entry in classed)
    return Grid(name, values[numbers], named)


def grids(tiled: TiledMap, drawn: Sequence[Layer]) -> tuple[Grid, ...]:
    """One for each data layer. Without any, `collision` marks the drawn tiles that are solid."""
    layers = [layer for layer in tiled.layers if holds_data(layer)]
    names = c_names([layer.name for layer in layers], "layers", tiled.path)
    if layers:
        return tuple(_grid(tiled, layer, name) for layer, name in zip(layers, names, strict=True))
    solid = np.zeros((tiled.height, tiled.width), np.uint8)
    for layer in drawn:
        if layer.gids is not None:
            tiles, numbers = tiled.tiles(layer)
            solid |= np.array([_is_solid(tile) for _, tile in tiles])[numbers]
    return (Grid("collision", solid),) if solid.any() else ()


def _column(tiled: TiledMap, layer: Layer, label: str, name: str) -> Column:
    given: list[Value | None] = [one.properties.get(label) for one in layer.objects or ()]
    texts = [value for value in given if isinstance(value, str)]
    if len(texts) + given.count(None) == len(given):
        return Column(name, "const char *const", [str(value or "") for value in given])
    numbers = [0 if value is None or isinstance(value, str) else value for value in given]
    scale = FRACTION if any(isinstance(value, float) for value in numbers) else 1
    if not texts and all(-(2**31) <= value < 2**31 for value in numbers):
        values = [round(value * scale) for value in numbers]
        for c_type in PROPERTY_TYPES:
            if min(values) in INTEGER_RANGES[c_type] and max(values) in INTEGER_RANGES[c_type]:
                return Column(name + "_x256" * (scale > 1), f"const {c_type}", values)
    raise ForgeError(
        f"the property {label!r} in the layer {layer.name!r} "
        + ("is text for some objects and a number for others" if texts else "passes 32 bits"),
        path=tiled.path,
        fix="give it one type and a smaller range in Tiled",
    )


def _row(tiled: TiledMap, one: MapObject, kinds: Sequence[str]) -> tuple[int, ...]:
    if one.kind and one.kind not in kinds:
        message = f"object {one.id} has the class {one.kind!r}, which is not one of the kinds"
        raise ForgeError(message, path=tiled.path, fix=suggest(one.kind, kinds))
    if (
        max(map(abs, one.box)) not in INTEGER_RANGES["int16_t"]
        or one.id not in INTEGER_RANGES["uint16_t"]
    ):
        raise ForgeError(
            f"object {one.id} has the box {one.box}; the limits are 32,767 pixels and ID 65,535",
            path=tiled.path,
            fix="move it onto the map",
        )
    return *one.box, one.id, kinds.index(one.kind) + 1 if one.kind else 0


def _table(tiled: TiledMap, layer: Layer, name: str, kinds: Sequence[str]) -> ObjectTable:
    objects = layer.objects or ()
    labels = sorted({label for one in objects for label in one.properties})
    _check_count(tiled, len(labels), f"properties in the layer {layer.name!r}")
    columns = zip(labels, c_names(labels, "properties", tiled.path), strict=True)
    return ObjectTable(
        name,
        [_row(tiled, one, kinds) for one in objects],
        [_column(tiled, layer, *column) for column in columns],
        _unique_names((one.name, row) for row, one in enumerate(objects)),
    )


def _check_count(tiled: TiledMap, count: int, what: str) -> None:
    if count > MAX_NAMES:
        message = f"the map has {count:,} {what} and the limit is {MAX_NAMES}"
        raise ForgeError(message, path=tiled.path, fix="use fewer")


def object_tables(
    tiled: TiledMap, kinds: list[str] | None
) -> tuple[tuple[ObjectTable, ...], tuple[str, ...]]:
    """The tables, and the C names of the objects' classes: `kinds`, or else in sorted order."""
    layers = [layer for layer in tiled.layers if layer.objects is not None]
    if kinds is None:
        kinds = sorted({one.kind for layer in layers for one in layer.objects or ()} - {""})
    _check_count(tiled, len(kinds), "object classes")
    names = c_names([layer.name for layer in layers], "layers", tiled.path)
    tables = (_table(tiled, layer, name, kinds) for layer, name in zip(layers, names, strict=True))
    return tuple(tables), tuple(c_names(kinds, "classes", tiled.path))
