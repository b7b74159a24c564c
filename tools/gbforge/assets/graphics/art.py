"""An asset's own tiles and palettes, and the room that they take in VRAM."""

from collections.abc import Sequence
from pathlib import Path

from gbforge.assets.graphics.cells import Cells
from gbforge.assets.graphics.coloring import Coloring
from gbforge.assets.graphics.colors import (
    CLEAR,
    Slots,
    declared_slots,
    hardware_palette,
    light_first,
    natural_shades,
    parse_color,
)
from gbforge.assets.graphics.data import Art
from gbforge.assets.model import Context, Layer, VramUse
from gbforge.errors import ForgeError
from gbforge.hardware import PALETTES
from gbforge.project.c_language import c_names
from gbforge.project.graphics import GraphicOptions

BANK_TILES = 256
IDENTITY_PALETTE = 0xE4


def error_picture(name: str, context: Context) -> Path:
    return context.scratch / f"{name}.error.png"


def _dmg_palette(palettes: Sequence[Slots]) -> int:
    """A sprite has three colours for four shades, so white, for one, needs the register's help."""
    if len(palettes) != 1:
        return IDENTITY_PALETTE
    shown = {at: c for at, c in enumerate(palettes[0]) if at and c is not None and c != CLEAR}
    colors = tuple(sorted(set(shown.values()), key=light_first))
    shade = dict(zip(colors, natural_shades(colors), strict=True))
    return sum((shade[shown[at]] if at in shown else at) << 2 * at for at in range(4))


def make_art(
    tiles: bytes,
    cells: Cells,
    coloring: Coloring,
    options: GraphicOptions,
    context: Context,
    layer: Layer,
) -> Art:
    sprite, path = layer == "sprite", cells.picture.path
    shown, names = coloring.palettes, []
    if recolor := options.recolor:
        names = c_names(list(recolor), "palettes", path) if isinstance(recolor, dict) else []
        lists = recolor.values() if isinstance(recolor, dict) else recolor
        shown = tuple(declared_slots(list(map(parse_color, texts)), sprite) for texts in lists)
        if not len(coloring.palettes) <= len(shown) <= PALETTES:
            raise ForgeError(
                f"the image is recoloured with {len(shown)} palettes; it uses "
                f"{len(coloring.palettes)} and the limit is {PALETTES}",
                path=path,
                fix="list in `recolor` at least one palette for each that the image uses",
            )
    return Art(
        tiles=tiles,
        palettes=tuple(map(hardware_palette, shown)),
        palette_names={name: number for number, name in enumerate(names)},
        image_palettes=() if cells.picture.raw else coloring.palettes,
        dmg_palette=_dmg_palette(coloring.palettes) if sprite else IDENTITY_PALETTE,
        color=context.color,
        compressed=options.compress,
    )


def vram_use(art: Art, options: GraphicOptions, layer: Layer, tall: bool = False) -> VramUse:
    if tall and layer == "sprite" and (options.base or 0) % 2:
        raise ForgeError(
            f"8x16 objects cannot start at the odd tile number {options.base}",
            fix="make `base` even",
        )
    return VramUse(
        layer,
        art.tiles,
        art.bank1_tiles,
        art.palettes if art.color else (),
        fixed_origin=options.base,
        tall=tall,
        compressed=art.compressed,
    )


def tile_room(options: GraphicOptions) -> int:
    """How many tiles the asset may have in one VRAM bank."""
    return min(BANK_TILES - (options.base or 0), options.max_tiles or BANK_TILES)
