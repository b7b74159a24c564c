"""What the templates of tiles, maps and sprites see as `data`."""

from typing import Any

import numpy as np
from msgspec import Struct, field
from numpy.typing import NDArray

from gbforge.assets.graphics.cells import Frames
from gbforge.assets.graphics.colors import Slots
from gbforge.assets.graphics.planes import decode_tiles
from gbforge.assets.model import Palette

# The bits that background attributes and OAM flags have in common.
PALETTE_BITS = 0x07
BANK1 = 0x08
OBP1 = 0x10
FLIP_X = 0x20
FLIP_Y = 0x40
PRIORITY = 0x80

Box = tuple[int, int, int, int]


class Art(Struct, frozen=True, kw_only=True):
    """Tiles and palettes: an asset's own, or those of the tile set that it draws with."""

    tiles: bytes
    bank1_tiles: bytes = b""
    palettes: tuple[Palette, ...]
    palette_names: dict[str, int]
    """The number in `palettes` of each palette that `recolor` names."""
    image_palettes: tuple[Slots, ...]
    """The image's own colours by index. Empty when it was given as indices."""
    dmg_palette: int
    """The value for BGP or OBP that shows the shades as they were drawn."""
    color: bool
    """The Game Boy Color will show it, so attributes matter."""
    compressed: bool

    @property
    def indices(self) -> NDArray[np.uint8]:
        """The (tiles, 8, 8) colour indices of `tiles`."""
        return decode_tiles(self.tiles)

    def stored(self, content: bytes) -> bytes:
        """`content` as it goes into the ROM."""
        if not self.compressed or not content:
            return content
        from gbforge.assets.zx0 import compress

        return compress(content)


class TilesData(Struct, frozen=True, kw_only=True):
    art: Art
    width: int
    height: int
    """Of the image, in pixels."""
    tile_height: int
    tile_palettes: bytes
    """For each 8x8 tile, its number in `art.palettes`."""
    frame: tuple[int, int]
    """The size of the blocks that the tiles are numbered by."""

    @property
    def has_attributes(self) -> bool:
        """The tiles do not all have the first palette."""
        return self.art.color and any(self.tile_palettes)

    def attributes(self, palette_origin: int) -> bytes:
        return bytes(number + palette_origin for number in self.tile_palettes)


class Grid(Struct, frozen=True):
    """A Tiled layer of numbers, such as collision."""

    name: str
    values: NDArray[np.uint8]
    named: dict[str, int] = {}
    """The value of each tile of its tile set that has a class to itself."""


class Column(Struct, frozen=True):
    """One custom property of all the objects of a Tiled layer."""

    name: str
    c_type: str
    values: list[int] | list[str]


class ObjectTable(Struct, frozen=True):
    """A Tiled object layer."""

    name: str
    rows: list[tuple[int, ...]]
    """The x, y, width, height, id and kind of each object."""
    properties: list[Column]
    named: dict[str, int]
    """The row of each object that has a name of its own."""


class MapData(Struct, frozen=True, kw_only=True):
    art: Art
    cells: NDArray[np.uint8]
    """(rows, columns) tile numbers, counted from the asset's first tile."""
    attributes: NDArray[np.uint8]
    """(rows, columns) Color attributes, with palettes counted from the asset's first."""
    transposed: bool = False
    grids: tuple[Grid, ...] = ()
    object_tables: tuple[ObjectTable, ...] = ()
    kinds: tuple[str, ...] = ()
    """The classes of Tiled objects. They are numbered from 1."""

    def serial(self, values: NDArray[Any]) -> bytes:
        """A value for each cell, as they go into the ROM."""
        return self.art.stored((values.T if self.transposed else values).tobytes())

    def map_bytes(self, tile_origin: int) -> bytes:
        return self.serial(self.cells + np.uint8(tile_origin))

    def attribute_bytes(self, palette_origin: int) -> bytes:
        return self.serial(self.attributes + np.uint8(palette_origin))


class Piece(Struct, frozen=True):
    """One hardware object of a frame. `x` and `y` count from the pivot."""

    x: int
    y: int
    tile: int
    flags: int


class Animation(Struct, frozen=True):
    frames: tuple[int, ...]
    ticks: tuple[int, ...]


class Sheet(Struct, frozen=True):
    """A sprite's frames, with whatever else its editor saved about them."""

    frames: Frames
    animations: dict[str, Animation] = field(default_factory=dict)
    frame_ticks: tuple[int, ...] = ()
    pivot: tuple[int, int] | None = None
    hitboxes: tuple[Box, ...] = ()


class SpriteData(Struct, frozen=True, kw_only=True):
    art: Art
    width: int
    height: int
    """Of a frame, in pixels."""
    tile_height: int
    pivot: tuple[int, int]
    hitbox: Box
    """x, y, width and height in the frame."""
    frame_hitboxes: tuple[Box, ...] = ()
    """Each frame's, when they differ."""
    frames: tuple[tuple[Piece, ...], ...]
    animations: dict[str, Animation]
    frame_ticks: tuple[int, ...] = ()
    """Each frame's duration, from Aseprite."""

    @property
    def tick_type(self) -> str:
        return "uint16_t" if max(self.frame_ticks, default=0) > 255 else "uint8_t"
