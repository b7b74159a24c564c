"""A Tiled map as a map asset: its picture, converted like any other, and its tables."""

from dataclasses import replace
from pathlib import Path

from msgspec import structs

from gbforge.assets.graphics.cells import split_frames
from gbforge.assets.graphics.maps import map_from_frames
from gbforge.assets.graphics.tiled_picture import draw_layers
from gbforge.assets.graphics.tiled_tables import grids, holds_data, object_tables
from gbforge.assets.model import Asset, Context
from gbforge.assets.tiled import read_tiled
from gbforge.assets.tiled.model import Layer, TiledMap
from gbforge.errors import ForgeError, suggest
from gbforge.project.graphics import MapOptions

MAX_LAYERS_LISTED = 8


def _layers_to_draw(tiled: TiledMap, names: list[str] | None) -> list[Layer]:
    drawable = [layer for layer in tiled.layers if layer.gids is not None or layer.saved.image]
    known = [layer.name for layer in drawable]
    for name in names or ():
        if name not in known:
            message = f"the map has no tile or image layer named {name!r}"
            raise ForgeError(message, path=tiled.path, fix=suggest(name, known))
    if names is None:
        chosen = [layer for layer in drawable if layer.visible and not holds_data(layer)]
    else:
        chosen = [layer for layer in drawable if layer.name in names]
    if not chosen:
        raise ForgeError(
            "the map has no tile or image layer to draw",
            path=tiled.path,
            fix="add or show one in Tiled, or name one in `layers`",
        )
    return chosen


def convert_tiled(name: str, path: Path, options: MapOptions, context: Context) -> Asset:
    if options.crop:
        message = "a Tiled map cannot be cropped, because its objects and layers would not follow"
        raise ForgeError(message, path=path, fix="leave out `crop`, and resize the map in Tiled")
    tiled = read_tiled(path)
    layers = _layers_to_draw(tiled, options.layers)
    try:
        picture, covered = draw_layers(tiled, layers)
        frames = split_frames(picture, options, None, 8)
        frames = frames if covered.all() else structs.replace(frames, drawn=covered[None])
        asset = map_from_frames(name, frames, options, context)
    except ForgeError as error:
        # A collision layer by another name is drawn, and then breaks some rule of pictures.
        if len(layers) > 1 and not any(map(holds_data, tiled.layers)):
            drawn = ", ".join(repr(layer.name) for layer in layers[-MAX_LAYERS_LISTED:])
            error.notes.append(
                f"the top layers drawn are {drawn}; if one only marks walls, put 'collision' in "
                "its name"
            )
        raise
    tables, kinds = object_tables(tiled, options.kinds)
    data = structs.replace(
        asset.data, grids=grids(tiled, layers), object_tables=tables, kinds=kinds
    )
    return replace(asset, data=data)
