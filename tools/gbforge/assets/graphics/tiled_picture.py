"""Draws a Tiled map's layers as one picture."""

from pathlib import Path

import numpy as np
from msgspec import Struct, field
from numpy.typing import NDArray

from gbforge.assets.editor_files import linked_file
from gbforge.assets.graphics.colors import CLEAR, parse_color
from gbforge.assets.graphics.inks import rgba_colors
from gbforge.assets.graphics.picture import MAX_PIXELS, Picture, check_size
from gbforge.assets.graphics.png import read_png
from gbforge.assets.tiled.cells import paste
from gbforge.assets.tiled.model import (
    FLIPPED_DIAGONALLY,
    FLIPPED_X,
    FLIPPED_Y,
    Layer,
    Tile,
    TiledMap,
)
from gbforge.errors import ForgeError

Pixels = NDArray[np.uint32]
MAX_LAYERED_PIXELS = 16 * MAX_PIXELS


class _Painter(Struct):
    tiled: TiledMap
    images: dict[tuple[str, Path, str], Pixels] = field(default_factory=dict)

    def image(self, name: str, referrer: Path, key: str) -> Pixels:
        """RGBA, with every transparent pixel 0."""
        if (name, referrer, key) not in self.images:
            rgba = read_png(linked_file(name, referrer)).rgba()
            # JSON may give the key as #aarrggbb.
            keys = [CLEAR, parse_color(key[-6:])] if key else [CLEAR]
            clear = np.isin(rgba_colors(rgba), [color for color in keys if color is not None])
            self.images[name, referrer, key] = np.where(clear, 0, rgba)
        return self.images[name, referrer, key]

    def _cut(self, tile: Tile) -> Pixels:
        tileset, saved = tile.tileset, tile.tileset.saved
        entry = tileset.entries.get(tile.id)
        if entry and entry.image:
            image = self.image(entry.image, tileset.path, "")[entry.y :, entry.x :]
            return image[: entry.height or None, : entry.width or None]
        image = self.image(saved.image, tileset.path, saved.transparentcolor)
        if saved.imagewidth not in (None, image.shape[1]):
            raise ForgeError(
                f"the tile set {saved.name!r} was saved for an image {saved.imagewidth} pixels "
                f"wide, and {saved.image} is now {image.shape[1]}",
                path=tileset.path,
                fix="open the map in Tiled, let it adjust the tiles, and save",
            )
        step_x, step_y = saved.tilewidth + saved.spacing, saved.tileheight + saved.spacing
        columns = max(1, (image.shape[1] - saved.margin + saved.spacing) // step_x)
        row, column = divmod(tile.id, columns)
        image = image[saved.margin + row * step_y :, saved.margin + column * step_x :]
        return image[: saved.tileheight, : saved.tilewidth]

    def _tile(self, gid: int, tile: Tile | None) -> Pixels:
        shape = self.tiled.tile_height, self.tiled.tile_width
        if tile is None:
            return np.zeros(shape, np.uint32)
        pixels = self._cut(tile)
        pixels = pixels.T if gid & FLIPPED_DIAGONALLY else pixels
        saved = tile.tileset.saved
        if pixels.shape != shape or saved.tileoffset.x or saved.tileoffset.y:
            raise ForgeError(
                f"tile {tile.id} of {saved.name!r} is {pixels.shape[1]}x{pixels.shape[0]} pixels "
                f"at an offset of ({saved.tileoffset.x}, {saved.tileoffset.y}), so it does not "
                f"fill one of the map's {shape[1]}x{shape[0]} cells",
                path=self.tiled.path,
                fix="give the tile set the map's tile size and no drawing offset, and check that "
                "its image has this tile",
            )
        return pixels[:: -1 if gid & FLIPPED_Y else 1, :: -1 if gid & FLIPPED_X else 1]

    def layer(self, layer: Layer) -> tuple[Pixels, NDArray[np.bool_]]:
        """Its pixels, and which of them a tile or an image covers."""
        tiled, saved = self.tiled, layer.saved
        if layer.blended or saved.repeatx or saved.repeaty:
            raise ForgeError(
                f"the layer {layer.name!r} has an opacity, a tint, a blend mode or a repeat, "
                "which the Game Boy's background does not",
                path=tiled.path,
                fix="reset that in Tiled, hide the layer, or name those to draw in `layers`",
            )
        if layer.gids is None:
            image = self.image(saved.image, tiled.path, saved.transparentcolor)
            return image, np.ones(image.shape, bool)
        tiles, numbers = tiled.tiles(layer)
        stack = np.stack([self._tile(gid, tile) for gid, tile in tiles])
        pixels = stack[numbers].swapaxes(1, 2).reshape(tiled.height * tiled.tile_height, -1)
        filled = np.array([tile is not None for _, tile in tiles])[numbers]
        return pixels, filled.repeat(tiled.tile_height, axis=0).repeat(tiled.tile_width, axis=1)


def draw_layers(tiled: TiledMap, layers: list[Layer]) -> tuple[Picture, NDArray[np.bool_]]:
    """The picture, and which of its pixels any layer covers."""
    width, height = tiled.width * tiled.tile_width, tiled.height * tiled.tile_height
    check_size(width, height, tiled.path)
    if width * height * len(layers) > MAX_LAYERED_PIXELS:
        raise ForgeError(
            f"its {len(layers):,} layers of {width}x{height} pass the limit of "
            f"{MAX_LAYERED_PIXELS:,} pixels",
            path=tiled.path,
            fix="merge some layers",
        )
    painter = _Painter(tiled)
    canvas, covered = np.zeros((height, width), np.uint32), np.zeros((height, width), bool)
    for layer in layers:
        pixels, cover = painter.layer(layer)
        paste(canvas, pixels, *layer.offset)
        paste(covered, cover, *layer.offset)
    return Picture(canvas, None, tiled.path), covered
