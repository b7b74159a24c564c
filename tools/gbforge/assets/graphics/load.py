"""The loaders of game.toml's [tiles], [maps] and [sprites]."""

from gbforge.assets.graphics.maps import convert_map
from gbforge.assets.graphics.sprites import convert_sprite
from gbforge.assets.graphics.tiles import convert_tiles
from gbforge.assets.model import Asset, Context
from gbforge.project.graphics import MapSpec, SpriteSpec, TilesSpec


def load_tiles(name: str, spec: TilesSpec, context: Context) -> Asset:
    return convert_tiles(name, spec.file, spec, context)


def load_map(name: str, spec: MapSpec, context: Context) -> Asset:
    return convert_map(name, spec.file, spec, context)


def load_sprite(name: str, spec: SpriteSpec, context: Context) -> Asset:
    return convert_sprite(name, spec.file, spec, context)
