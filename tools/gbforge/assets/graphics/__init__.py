"""Images as Game Boy tiles, maps and sprites. docs/assets.md describes these calls.

Each is imported at its first use, so that code which needs only `data` does not wait for Pillow.
"""

from importlib import import_module
from typing import TYPE_CHECKING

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

if TYPE_CHECKING:
    from gbforge.assets.graphics.api import (
        make_map,
        make_sprite,
        make_tiles,
        read_indices,
        standalone,
    )
    from gbforge.assets.graphics.planes import decode_tiles, encode_tiles
    from gbforge.assets.graphics.previews import preview
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        homes = {"decode_tiles": "planes", "encode_tiles": "planes", "preview": "previews"}
        return getattr(import_module(f"{__name__}.{homes.get(name, 'api')}"), name)
