"""The [tiles], [maps] and [sprites] tables of game.toml.

`gbforge gfx` and the Python API fill in the same options. A Spec is its Options plus a file.
"""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, field

from gbforge.project.section import AssetSection, Section

MAX_SIDE = 32768

ColorText = Annotated[str, Meta(description='"#rrggbb", "#rgb", or "none" for an unused entry.')]
PaletteText = Annotated[list[ColorText], Meta(min_length=1, max_length=4)]
Position = Annotated[int, Meta(ge=0, le=MAX_SIDE)]
Offset = Annotated[int, Meta(ge=-255, le=255)]
Length = Annotated[int, Meta(ge=1, le=MAX_SIDE)]
Ticks = Annotated[int, Meta(ge=1, le=255)]


class ImageOptions(AssetSection, frozen=True, kw_only=True):
    """How an image's colours become colour indices and Color palettes."""

    order: Annotated[
        Literal["shade", "index"],
        Meta(description="shade runs light to dark; index follows the PNG's own palette."),
    ] = "shade"
    palettes: Annotated[
        list[PaletteText],
        Meta(max_length=8, description="The image's colours in index order, kept exactly."),
    ] = field(default_factory=list)
    palette_file: Annotated[
        Path | None, Meta(description="`palettes` from a .gpl, .hex or JASC .pal file, in fours.")
    ] = None
    recolor: Annotated[
        list[PaletteText] | dict[str, PaletteText],
        Meta(description="Color palettes to show the same tiles in, as a list or by name."),
    ] = field(default_factory=list)
    transparent: Annotated[
        ColorText | None, Meta(description='The colour key; "none" makes #65ff00 a colour.')
    ] = None
    snap: Annotated[
        int, Meta(ge=0, le=128, description="Merge colours this close into the commoner one.")
    ] = 0


class GraphicOptions(ImageOptions, frozen=True, kw_only=True):
    """What tiles, maps and sprites have in common."""

    crop: Annotated[
        tuple[Position, Position, Length, Length] | None,
        Meta(description="Use only [x, y, width, height] of the image, in pixels."),
    ] = None
    pad: Annotated[bool, Meta(description="Fill up to whole tiles with colour index 0.")] = False
    base: Annotated[
        Annotated[int, Meta(ge=0, le=255)] | None,
        Meta(description="The first tile number. Default: the build chooses."),
    ] = None
    max_tiles: Annotated[
        Annotated[int, Meta(ge=1, le=256)] | None,
        Meta(description="A tighter limit on the tiles in one VRAM bank."),
    ] = None
    compress: Annotated[bool, Meta(description="Store tiles and maps as ZX0 streams.")] = False


class TilesOptions(GraphicOptions, frozen=True, kw_only=True):
    """A sheet of tiles, numbered as they are drawn."""

    layer: Annotated[
        Literal["background", "sprite"], Meta(description="Which part of VRAM the tiles go in.")
    ] = "background"
    tall: Annotated[bool, Meta(description="8x16 order: each top tile, then the one below.")] = (
        False
    )
    frame: Annotated[
        tuple[Length, Length] | None,
        Meta(description="Number the tiles block by block, in blocks of [width, height] pixels."),
    ] = None
    unique: Annotated[bool, Meta(description="Leave out tiles that repeat earlier ones.")] = False


class MergedOptions(GraphicOptions, frozen=True, kw_only=True):
    """What maps and sprites have in common: they refer to tiles, so equal tiles can merge."""

    tileset: Annotated[
        str | None, Meta(description="The asset whose tiles and palettes this one draws with.")
    ] = None
    extra_tiles: Annotated[
        bool, Meta(description="Hold a copy of `tileset`, followed by the tiles that it lacks.")
    ] = False
    flip: Annotated[
        Literal["xy", "x", "y", "none"],
        Meta(description="Which mirrored tiles merge, where the hardware can flip them."),
    ] = "xy"
    keep_duplicates: Annotated[bool, Meta(description="Merge no tiles at all.")] = False
    priority: Annotated[
        bool, Meta(description="Set the attribute that puts the background in front of sprites.")
    ] = False


class MapOptions(MergedOptions, frozen=True, kw_only=True):
    """A picture or a Tiled map, as unique tiles and a map of them."""

    layers: Annotated[
        list[str] | None,
        Meta(description="The Tiled tile layers to draw. Default: the visible ones but collision."),
    ] = None
    kinds: Annotated[
        list[str] | None,
        Meta(description="Tiled object classes, in the order that numbers them."),
    ] = None
    transposed: Annotated[bool, Meta(description="Store the map column by column.")] = False


class AnimationSpec(Section, frozen=True, kw_only=True):
    """A sequence of a sprite's frames."""

    frames: Annotated[
        list[Annotated[int, Meta(ge=0, le=255)]],
        Meta(min_length=1, max_length=255, description="Frame numbers, from 0."),
    ]
    ticks: Annotated[
        Ticks | list[Ticks], Meta(description="Sixtieths of a second, for every frame or for each.")
    ] = 8


class SpriteOptions(MergedOptions, frozen=True, kw_only=True):
    """A sheet of frames, each drawn with one or more hardware objects."""

    tall: Annotated[bool, Meta(description="Use 8x16 objects.")] = False
    frame: Annotated[
        tuple[Length, Length] | None,
        Meta(description="[width, height] of a frame in pixels. Default: the whole image."),
    ] = None
    pivot: Annotated[
        tuple[Offset, Offset] | None,
        Meta(description="[x, y] in the frame that drawing positions refer to. Default: centre."),
    ] = None
    hitbox: Annotated[
        tuple[Offset, Offset, Length, Length] | None,
        Meta(description="[x, y, width, height] in the frame. Default: the whole frame."),
    ] = None
    keep_empty: Annotated[bool, Meta(description="Keep objects that show nothing.")] = False
    obp: Annotated[Literal[0, 1], Meta(description="The DMG palette register: OBP0 or OBP1.")] = 0
    animations: Annotated[
        dict[str, AnimationSpec], Meta(description="Named sequences of frames.")
    ] = field(default_factory=dict)


class TilesSpec(TilesOptions, frozen=True, kw_only=True):
    """A sheet of tiles, numbered as they are drawn."""

    file: Annotated[Path, Meta(description="A PNG, or raw tiles in a .2bpp file.")]


class MapSpec(MapOptions, frozen=True, kw_only=True):
    """A picture or a Tiled map, as unique tiles and a map of them."""

    file: Annotated[Path, Meta(description="A PNG, or a Tiled map (.tmx, .tmj or .json).")]


class SpriteSpec(SpriteOptions, frozen=True, kw_only=True):
    """A sheet of frames, each drawn with one or more hardware objects."""

    file: Annotated[Path, Meta(description="A PNG, or the .json of an Aseprite sheet.")]
