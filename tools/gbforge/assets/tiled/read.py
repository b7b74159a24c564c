"""Turns what Tiled saved into a TiledMap."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from gbforge.assets.editor_files import checked
from gbforge.assets.tiled import cells, schema
from gbforge.assets.tiled.document import SAVE_AGAIN, read_document
from gbforge.assets.tiled.model import Layer, TiledMap, Tilesets
from gbforge.assets.tiled.objects import ObjectReader, read_tileset
from gbforge.errors import ForgeError

MAX_TILESETS = 256


def _flattened(layers: list[schema.Layer], group: Layer | None = None) -> Iterator[Layer]:
    for saved in layers:
        x, y = group.offset if group else (0, 0)
        tinted = saved.tintcolor.lower() not in ("#ffffff", "#ffffffff")
        blended = saved.opacity != 1 or tinted or saved.mode != "normal"
        layer = Layer(
            name=saved.name,
            kind=saved.kind,
            visible=saved.visible and (group is None or group.visible),
            blended=blended or (group is not None and group.blended),
            offset=(x + round(saved.offsetx), y + round(saved.offsety)),
            saved=saved,
        )
        yield from _flattened(saved.layers, layer) if saved.type == "group" else [layer]


def read_map(path: Path) -> TiledMap:
    document = read_document(path)
    if isinstance(document, dict) and "frames" in document and "layers" not in document:
        raise ForgeError(
            "this is an Aseprite sheet, not a Tiled map",
            path=path,
            fix="list it under [sprites], or name its PNG to use it as a background",
        )
    saved = checked(document, schema.Map, path, "a Tiled map", SAVE_AGAIN)
    if saved.orientation != "orthogonal":
        raise ForgeError(
            f"the map is {saved.orientation[:40]}, and the Game Boy's background is a square grid",
            path=path,
            fix="make it orthogonal in Map > Map Properties",
        )
    if len(saved.tilesets) > MAX_TILESETS:
        message = f"the map has {len(saved.tilesets):,} tile sets and the limit is {MAX_TILESETS}"
        raise ForgeError(message, path=path, fix="remove those that it does not use")
    members = [read_tileset(entry, path) for entry in saved.tilesets]
    tilesets = Tilesets(sorted(members, key=lambda tileset: tileset.first_gid))

    layers = list(_flattened(saved.layers))
    chunks = [cells.chunks(layer.saved, saved) for layer in layers]
    cells.check_cell_count(sum(one.width * one.height for some in chunks for one in some), path)
    patches = [
        [cells.decode(chunk, layer.saved, path) for chunk in some]
        for layer, some in zip(layers, chunks, strict=True)
    ]
    painted = cells.painted_area([one for some in patches for one in some if saved.infinite])
    left, top, width, height = painted or (0, 0, saved.width, saved.height)
    cells.check_cell_count(width * height * sum(a.saved.type == "tilelayer" for a in layers), path)

    objects = ObjectReader(path, tilesets)
    for at, layer in enumerate(layers):
        shift = layer.offset[0] - left * saved.tilewidth, layer.offset[1] - top * saved.tileheight
        if layer.saved.type == "tilelayer":
            gids = np.zeros((height, width), np.uint32)
            for patch in patches[at]:
                cells.paste(gids, patch.gids, patch.x - left, patch.y - top)
            layers[at] = replace(layer, gids=gids)
        elif layer.saved.type == "objectgroup":
            found = tuple(objects.read(entry, shift) for entry in layer.saved.objects)
            layers[at] = replace(layer, objects=found)
        else:
            layers[at] = replace(layer, offset=shift)
    return TiledMap(path, width, height, saved.tilewidth, saved.tileheight, layers, tilesets)
