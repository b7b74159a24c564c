"""An asset as raw files, for assemblers and INCBIN."""

import struct

from gbforge.assets.graphics.data import MapData, SpriteData, TilesData
from gbforge.assets.model import Asset

METASPRITE_END = b"\x80\0\0\0"


def _metasprites(data: SpriteData) -> bytes:
    content = bytearray()
    for frame in data.frames:
        x = y = 0
        for piece in frame:
            content += struct.pack("bbBB", piece.y - y, piece.x - x, piece.tile, piece.flags)
            x, y = piece.x, piece.y
        content += METASPRITE_END
    return bytes(content)


def binary_files(asset: Asset, tile_origin: int, palette_origin: int) -> dict[str, bytes]:
    """The files' contents by suffix."""
    data, art = asset.data, asset.data.art
    packed = ".zx0" * art.compressed
    files = {}
    if asset.vram:
        if art.compressed and art.bank1_tiles:
            files[".2bpp.zx0"] = art.stored(art.tiles)
            files[".bank1.2bpp.zx0"] = art.stored(art.bank1_tiles)
        else:
            files[f".2bpp{packed}"] = art.stored(art.tiles + art.bank1_tiles)
        files[".pal"] = b"".join(struct.pack("<4H", *palette) for palette in art.palettes)
    if isinstance(data, MapData):
        files[f".tilemap{packed}"] = data.map_bytes(tile_origin)
        if art.color:
            files[f".attrmap{packed}"] = data.attribute_bytes(palette_origin)
        files |= {f".{grid.name}.cells{packed}": data.serial(grid.values) for grid in data.grids}
    elif isinstance(data, TilesData) and art.color:
        files[".attrmap"] = data.attributes(palette_origin)
    elif isinstance(data, SpriteData):
        files[".metasprites"] = _metasprites(data)
    return files
