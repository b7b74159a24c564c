"""Reads the maps of the Tiled editor, as TMX or JSON."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gbforge.assets.tiled.model import TiledMap


def is_tiled(path: Path) -> bool:
    return path.suffix.lower() in (".tmx", ".tmj", ".json", ".xml")


def read_tiled(path: Path) -> TiledMap:
    """A map, with the tile sets and templates that it links to. No image is opened."""
    # Imported here so that asking `is_tiled` of a PNG or a text maze costs nothing.
    from gbforge.assets.tiled.read import read_map

    return read_map(path)
