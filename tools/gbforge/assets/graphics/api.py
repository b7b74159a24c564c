"""Conversion from Python, with game.toml's keys as keyword arguments."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from gbforge.assets.graphics.load import convert_map
from gbforge.assets.graphics.sources import Source
from gbforge.assets.graphics.sprites import convert_sprite
from gbforge.assets.graphics.tiles import convert_tiles
from gbforge.assets.model import Asset, Context
from gbforge.errors import ForgeError, suggest
from gbforge.project.graphics import GraphicOptions, MapOptions, SpriteOptions, TilesOptions


def standalone(color: bool = False, dmg: bool | None = None) -> Context:
    """A context for use outside a game: DMG, Color only, or with both set, both."""
    from gbforge.resources import cache_folder

    return Context(Path(), color, not color if dmg is None else dmg, {}, cache_folder("errors"))


def checked_options[Options: GraphicOptions](
    kind: type[Options], keys: Mapping[str, Any]
) -> Options:
    """The options that `keys` give, held to the same types and ranges as in game.toml."""
    for key in keys:
        if key not in kind.__struct_fields__:
            raise ForgeError(f"unknown option '{key}'", fix=suggest(key, kind.__struct_fields__))
    try:
        return msgspec.convert(keys, kind, dec_hook=lambda _, value: Path(value))
    except msgspec.ValidationError as error:
        key = next(iter(re.findall(r"`\$\.(\w+)", str(error))), "")
        raise ForgeError(
            f"{keys.get(key)!r} is not a valid {key}: {str(error).split(' - at ')[0]}",
            fix=f"correct `{key}`",
        ) from None


def _make[Options: GraphicOptions](
    convert: Callable[[str, Source, Options, Context], Asset],
    kind: type[Options],
    name: str,
    source: Source,
    context: Context | None,
    keys: dict[str, Any],
) -> Asset:
    if not (name.isascii() and name.isidentifier()):
        raise ForgeError(
            f"{name!r} cannot name an asset, because it is not a C identifier",
            fix="use letters, digits and underscores, and start with a letter",
        )
    context = context or standalone()
    if isinstance(tileset := keys.get("tileset"), Asset):
        context = replace(context, assets={**context.assets, tileset.name: tileset})
        keys = {**keys, "tileset": tileset.name}
    options = checked_options(kind, keys)
    return replace(convert(name, source, options, context), bank=options.bank)


def make_tiles(name: str, source: Source, context: Context | None = None, **keys: Any) -> Asset:
    """As a [tiles] table. The asset's `data` is a TilesData."""
    return _make(convert_tiles, TilesOptions, name, source, context, keys)


def make_map(name: str, source: Source, context: Context | None = None, **keys: Any) -> Asset:
    """As a [maps] table; `tileset` may also be an Asset. The asset's `data` is a MapData."""
    return _make(convert_map, MapOptions, name, source, context, keys)


def make_sprite(name: str, source: Source, context: Context | None = None, **keys: Any) -> Asset:
    """As a [sprites] table; `tileset` may also be an Asset. The asset's `data` is a SpriteData."""
    return _make(convert_sprite, SpriteOptions, name, source, context, keys)


def read_indices(source: Source, context: Context | None = None, **keys: Any) -> NDArray[np.uint8]:
    """An image as a (height, width) array of colour indices, to compose tiles from.

    `keys` are the colour keys of a [tiles] table, with `layer` and `crop`.
    """
    for key in keys.keys() & {"frame", "tall", "unique"}:
        raise ForgeError(f"the option '{key}' does not apply to indices", fix="leave it out")
    data = make_tiles("image", source, context, **keys | {"pad": True}).data
    tiles = data.art.indices.reshape(-(-data.height // 8), -1, 8, 8)
    indices: NDArray[np.uint8] = tiles.swapaxes(1, 2).reshape(len(tiles) * 8, -1)
    return indices[: data.height, : data.width]
