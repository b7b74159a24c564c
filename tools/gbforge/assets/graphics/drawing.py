"""Finds a tile, a palette and flips for every cell of a map or a sprite."""

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from gbforge.assets.graphics import explain_tiles
from gbforge.assets.graphics.art import BANK_TILES, make_art, tile_room
from gbforge.assets.graphics.cells import Cells, Indices, row_keys
from gbforge.assets.graphics.coloring import Coloring, color_cells
from gbforge.assets.graphics.data import BANK1, PALETTE_BITS, PRIORITY, Art
from gbforge.assets.graphics.merging import MISSING, merge_tiles, tile_keys
from gbforge.assets.model import Asset, Context, Layer
from gbforge.errors import ForgeError, suggest
from gbforge.hardware import TILE_BYTES
from gbforge.project.graphics import MergedOptions


class Drawing(Struct, frozen=True):
    """How to draw every cell of a map or a sprite."""

    art: Art
    numbers: Indices
    """Like `Cells.ids`: the number of each place's first tile, or MISSING if it is left out."""
    flags: NDArray[np.uint8]
    tiles_from: str | None


def _has_art(asset: Asset) -> bool:
    return isinstance(getattr(asset.data, "art", None), Art)


def _tileset(options: MergedOptions, context: Context, layer: Layer, height: int) -> Asset | None:
    if options.tileset is None:
        return None
    asset = context.assets.get(options.tileset)
    if asset is None or asset.vram is None or not _has_art(asset):
        usable = (name for name, other in context.assets.items() if other.vram and _has_art(other))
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
    cells: Cells,
    coloring: Coloring,
    options: MergedOptions,
    known: list[bytes],
    flip: str,
    keep_empty: bool,
) -> tuple[list[bytes], Indices, NDArray[np.uint8]]:
    """The tiles, and for each place its number among them and its flags."""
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


def _borrowed_art(
    shared: Art, cells: Cells, coloring: Coloring, options: MergedOptions, context: Context
) -> Art:
    if context.color and len(coloring.palettes) > len(shared.palettes):
        raise ForgeError(
            f"the image needs {len(coloring.palettes)} palettes and its tile set has "
            f"{len(shared.palettes)}",
            path=cells.picture.path,
            fix="list them all in the tile set's `palettes` or `recolor`",
        )
    return replace(shared, compressed=options.compress)


def _keeps_palettes(shared: Art, coloring: Coloring, options: MergedOptions) -> bool:
    """A copy of a tile set has the set's palettes, unless it declares its own or needs more."""
    declared = options.recolor or options.palettes or options.palette_file
    enough = len(coloring.palettes) <= len(shared.palettes)
    return bool(shared.image_palettes) and enough and not declared


def _split_between_banks(art: Art, room: int) -> Art:
    split = room * TILE_BYTES
    return replace(art, tiles=art.tiles[:split], bank1_tiles=art.tiles[split:])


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
    tiles_a_cell = cells.height // 8

    owner = None if options.extra_tiles else options.tileset
    if owner and shared:
        art = _borrowed_art(shared, cells, coloring, options, context)
        room = min(BANK_TILES, len(shared.tiles) // TILE_BYTES)
        last = (int(numbers.max()) + 1) * tiles_a_cell - 1
        if last >= BANK_TILES and not shared.bank1_tiles:
            raise explain_tiles.beyond_vram(cells, numbers * tiles_a_cell, BANK_TILES, owner)
    else:
        art = make_art(b"".join(tiles), cells, coloring, options, context, layer)
        if shared and _keeps_palettes(shared, coloring, options):
            art = replace(art, palettes=shared.palettes, palette_names=shared.palette_names)
        room = tile_room(options) // tiles_a_cell * tiles_a_cell
        banks = 1 if context.dmg else 2
        if (needed := len(tiles) * tiles_a_cell) > room * banks:
            color_would_help = context.dmg and not sprite
            limit = explain_tiles.Limit(needed, room, banks, options.base or 0, color_would_help)
            raise explain_tiles.too_many_tiles(cells, tiles, numbers, limit)
        art = _split_between_banks(art, room)

    bank, first_tiles = np.divmod(numbers * tiles_a_cell, max(room, 1))
    if not context.color:
        flags = flags & ~np.uint8(PALETTE_BITS)
    flags = flags | (bank > 0) * np.uint8(BANK1) | np.uint8(PRIORITY * options.priority)
    return Drawing(art, np.where(numbers == MISSING, MISSING, first_tiles), flags, owner)
