"""A picture as unique tiles and a map of them."""

import numpy as np

from gbforge.assets.graphics.art import error_picture, vram_use
from gbforge.assets.graphics.cells import Frames, cut_cells
from gbforge.assets.graphics.data import MapData
from gbforge.assets.graphics.drawing import draw_cells
from gbforge.assets.model import Asset, Context
from gbforge.project.graphics import MapOptions


def map_from_frames(name: str, frames: Frames, options: MapOptions, context: Context) -> Asset:
    """`frames` holds just the one picture."""
    cells = cut_cells(frames, 8, error_picture(name, context))
    drawing = draw_cells(cells, options, context, "background", keep_empty=True)
    data = MapData(
        art=drawing.art,
        cells=drawing.numbers[0].astype(np.uint8),
        attributes=drawing.flags[0],
        transposed=options.transposed,
    )
    vram = None if drawing.tiles_from else vram_use(drawing.art, options, "background")
    return Asset(name, data, "map", vram, drawing.tiles_from)
