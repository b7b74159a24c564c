"""A sheet of tiles, numbered as they are drawn."""

import numpy as np

from gbforge.assets.graphics import explain_tiles
from gbforge.assets.graphics.art import error_picture, make_art, tile_room, vram_use
from gbforge.assets.graphics.cells import cut_cells, number_distinct, split_frames
from gbforge.assets.graphics.coloring import color_cells
from gbforge.assets.graphics.data import TilesData
from gbforge.assets.graphics.merging import tile_keys
from gbforge.assets.graphics.planes import encode_tiles
from gbforge.assets.graphics.sources import Source, open_picture
from gbforge.assets.model import Asset, Context
from gbforge.project.graphics import TilesOptions


def convert_tiles(name: str, source: Source, options: TilesOptions, context: Context) -> Asset:
    picture = open_picture(source, context.folder)
    height = 16 if options.tall else 8
    frames = split_frames(picture, options, options.frame, height)
    cells = cut_cells(frames, height, error_picture(name, context))
    coloring = color_cells(cells, options, context, options.layer == "sprite")
    painting = coloring.paintings[0]
    order = cells.ids.ravel()
    numbers = np.arange(len(order)).reshape(cells.ids.shape)
    if options.unique:
        _, tile_of_cell = number_distinct(tile_keys(painting.indices))
        order, numbers = np.unique(tile_of_cell, return_index=True)[1], tile_of_cell[cells.ids]
    indices = painting.indices[order]
    # Without a base or a limit, a sheet may be larger than VRAM: games stream parts of one.
    needed = len(order) * height // 8
    if (options.base is not None or options.max_tiles) and needed > tile_room(options):
        limit = explain_tiles.Limit(needed, tile_room(options), 1, options.base or 0, False)
        raise explain_tiles.too_many_tiles(cells, tile_keys(indices), numbers, limit)
    art = make_art(encode_tiles(indices), cells, coloring, options, context, options.layer)
    width, image_height = options.crop[2:] if options.crop else (picture.width, picture.height)
    data = TilesData(
        art=art,
        width=width,
        height=image_height,
        tile_height=height,
        tile_palettes=painting.palette[order].repeat(height // 8).tobytes(),
        frame=frames.size,
    )
    return Asset(name, data, "tiles", vram_use(art, options, options.layer, options.tall))
