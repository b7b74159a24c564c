"""Images as Game Boy tiles, maps and sprites. docs/assets.md describes these calls."""

from gbforge.assets.graphics.api import make_map, make_sprite, make_tiles, read_indices, standalone
from gbforge.assets.graphics.planes import decode_tiles, encode_tiles
from gbforge.assets.graphics.previews import preview

__all__ = [
    "decode_tiles",
    "encode_tiles",
    "make_map",
    "make_sprite",
    "make_tiles",
    "preview",
    "read_indices",
    "standalone",
]
