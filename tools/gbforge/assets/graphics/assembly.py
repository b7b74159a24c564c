"""The steps that tiles, maps and sprites share between colouring and the finished asset."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from gbforge.assets.graphics import explain_tiles
from gbforge.assets.graphics.cells import Cells, Indices, row_keys
from gbforge.assets.graphics.coloring import Coloring, color_cells
from gbforge.assets.graphics.colors import (
    CLEAR,
    Slots,
    declared_slots,
    hardware_palette,
    light_first,
    natural_shades,
    parse_color,
)
from gbforge.assets.graphics.data import BANK1, PRIORITY, Art
from gbforge.assets.graphics.merging import MISSING, merge_tiles, tile_keys
from gbforge.assets.graphics.packing import MAX_PALETTES
from gbforge.assets.model import TILE_BYTES, Asset, Context, Layer, VramUse
from gbforge.errors import ForgeError, suggest
from gbforge.project.graphics import GraphicOptions, MergedOptions

BANK_TILES = 256
IDENTITY_PALETTE = 0xE4


def error_picture(name: str, context: Context) -> Path:
    return context.scratch / f"{name}.error.png"


def c_name(text: str) -> str:
    """`text` as a part of a C identifier."""
    return re.sub(r"[^0-9A-Za-z_]+", "_", text.strip())


def c_names(texts: Sequence[str], what: str, path: Path | None) -> list[str]:
    """`c_name` of each text, refusing two that C could not tell apart."""
    owners: dict[str, str] = {}
    for text in texts:
        if (name := c_name(text)) in owners:
            raise ForgeError(
                f"the {what} {owners[name]!r} and {text!r} would both be '{name}' in C",
                path=path,
                fix="give them names that differ in ASCII letters or digits",
            )
        owners[name] = text
    return list(owners)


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
        if not len(coloring.palettes) <= len(shown) <= MAX_PALETTES:
            raise ForgeError(
                f"the image is recoloured with {len(shown)} palettes; it uses "
                f"{len(coloring.palettes)} and the limit is {MAX_PALETTES}",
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


class Drawing(Struct, frozen=True):
    """How to draw every cell of a map or a sprite."""

    art: Art
    numbers: Indices
    """Like `Cells.ids`: the number of each place's first tile, or MISSING if it is left out."""
    flags: NDArray[np.uint8]
    tiles_from: str | None


def _tileset(options: MergedOptions, context: Context, layer: Layer, height: int) -> Asset | None:
    if options.tileset is None:
        return None
    usable = {
        name: asset
        for name, asset in context.assets.items()
        if asset.vram and isinstance(getattr(asset.data, "art", None), Art)
    }
    asset = usable.get(options.tileset)
    if asset is None or asset.vram is None:
        raise ForgeError(
            f"there is no tile set named {options.tileset!r} before this asset",
            fix=suggest(options.tileset, usable),
        )
    if asset.vram.layer != layer or (layer == "sprite" and asset.vram.tall != (height == 16)):
        raise ForgeError(
            f"the tile set {asset.name!r} does not hold 8x{height} {layer} tiles",
            fix=f'give it layer = "{layer}", and the same `tall` as this asset',
        )
    own = [key for key in ("base", "recolor") if getattr(options, key) not in (None, [], {})]
    if own and not options.extra_tiles:
        raise ForgeError(
            f"this asset draws with the tiles and palettes of {asset.name!r}, so it cannot have "
            f"its own {own[0]}",
            fix=f"move `{own[0]}` to the tile set",
        )
    return asset


def _known_tiles(tileset: Asset | None, height: int) -> list[bytes]:
    if tileset is None:
        return []
    art: Art = tileset.data.art
    return row_keys(np.frombuffer(art.tiles + art.bank1_tiles, np.uint8).reshape(-1, 2 * height))


def _number_tiles(
    cells: Cells, coloring: Coloring, options: MergedOptions, known: list[bytes], flip: str,
    keep_empty: bool,
) -> tuple[list[bytes], Indices, NDArray[np.uint8]]:  # fmt: skip
    best = coloring.paintings[0]
    wanted = np.asarray(best.indices.any(axis=(1, 2)) | keep_empty)
    grow = options.tileset is None or options.extra_tiles
    if options.keep_duplicates and grow:
        kept = wanted[cells.ids]
        numbers = np.where(kept, len(known) - 1 + kept.cumsum().reshape(kept.shape), MISSING)
        return known + tile_keys(best.indices[cells.ids[kept]]), numbers, best.palette[cells.ids]
    merged = merge_tiles(coloring.paintings, wanted, flip, known, grow)
    if (absent := wanted & (merged.numbers == MISSING)).any():
        raise explain_tiles.not_in_tileset(cells, absent, best.indices, known, str(options.tileset))
    return merged.tiles, merged.numbers[cells.ids], merged.flags[cells.ids]


def draw_cells(
    cells: Cells, options: MergedOptions, context: Context, layer: Layer, keep_empty: bool
) -> Drawing:
    tileset = _tileset(options, context, layer, cells.height)
    shared: Art | None = tileset.data.art if tileset else None
    sprite = layer == "sprite"
    coloring = color_cells(cells, options, context, sprite, shared.image_palettes if shared else ())
    # The original Game Boy has neither background attributes nor a second VRAM bank.
    flip = options.flip if sprite or not context.dmg else "none"
    known = _known_tiles(tileset, cells.height)
    tiles, numbers, flags = _number_tiles(cells, coloring, options, known, flip, keep_empty)
    step = cells.height // 8
    if tileset and tileset.vram and shared and not options.extra_tiles:
        base = tileset.vram.fixed_origin or 0
        room, banks = min(BANK_TILES - base, tileset.vram.tile_count), 1 + bool(shared.bank1_tiles)
        needed = (int(numbers.max()) + 1) * step
        art = replace(shared, compressed=options.compress)
        if len(coloring.palettes) > len(art.palettes) and context.color:
            raise ForgeError(
                f"the image needs {len(coloring.palettes)} palettes and its tile set has "
                f"{len(art.palettes)}",
                path=cells.picture.path,
                fix="list them all in the tile set's `palettes` or `recolor`",
            )
    else:
        base, room, banks = options.base or 0, tile_room(options) // step * step, 2 - context.dmg
        needed = len(tiles) * step
        art = make_art(b"".join(tiles), cells, coloring, options, context, layer)
        if shared and not (options.recolor or options.palettes) and shared.image_palettes:
            art = replace(art, palettes=shared.palettes, palette_names=shared.palette_names)
        split = room * TILE_BYTES
        art = replace(art, tiles=art.tiles[:split], bank1_tiles=art.tiles[split:])
    if needed > room * banks:
        limit = explain_tiles.Limit(needed, room, banks, base, context.dmg and not sprite)
        raise explain_tiles.too_many_tiles(cells, tiles, numbers, limit)
    bank, first_tiles = np.divmod(numbers * step, max(room, 1))
    flags = flags if context.color else flags & ~np.uint8(MAX_PALETTES - 1)
    flags = flags | (bank > 0) * np.uint8(BANK1) | np.uint8(PRIORITY * options.priority)
    owner = None if options.extra_tiles else options.tileset
    return Drawing(art, np.where(numbers == MISSING, MISSING, first_tiles), flags, owner)
