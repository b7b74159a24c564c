"""The loaders of game.toml's [tiles], [maps] and [sprites]."""

from gbforge.assets.graphics.cells import split_frames
from gbforge.assets.graphics.maps import map_from_frames
from gbforge.assets.graphics.sources import Source, open_picture, source_path
from gbforge.assets.graphics.sprites import convert_sprite
from gbforge.assets.graphics.tiles import convert_tiles
from gbforge.assets.model import Asset, Context
from gbforge.assets.tiled import is_tiled
from gbforge.errors import ForgeError
from gbforge.project.graphics import MapOptions, MapSpec, SpriteSpec, TilesSpec


def convert_map(name: str, source: Source, options: MapOptions, context: Context) -> Asset:
    path = source_path(source, context.folder)
    if path and is_tiled(path):
        from gbforge.assets.graphics.tiled_map import convert_tiled

        return convert_tiled(name, path, options, context)
    if options.layers is not None or options.kinds is not None:
        raise ForgeError("this is not a Tiled map", path=path, fix="leave out `layers` and `kinds`")
    frames = split_frames(open_picture(source, context.folder), options, None, 8)
    return map_from_frames(name, frames, options, context)


def load_tiles(name: str, spec: TilesSpec, context: Context) -> Asset:
    return convert_tiles(name, spec.file, spec, context)


def load_map(name: str, spec: MapSpec, context: Context) -> Asset:
    return convert_map(name, spec.file, spec, context)


def load_sprite(name: str, spec: SpriteSpec, context: Context) -> Asset:
    return convert_sprite(name, spec.file, spec, context)
