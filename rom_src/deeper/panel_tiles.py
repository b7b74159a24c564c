"""Composes the status panel from panel.png, with a tile for every length of the stamina bar.

From the top, the sheet has the empty panel (two rows of tiles), its second row again with the bar
full, and the mark, which is drawn at the left and moved to where a jump can be afforded.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sheets import BLACK, TileSet, read_sheet

from gbforge.assets.model import Asset, Context

WIDTH = 160
BAR_COLUMN = 7
BAR_PIXELS = 100
MARK_POINT = 3
"""The column of the mark's picture that stands over the bar's last pixel at the jump's cost."""


@dataclass(frozen=True)
class PanelTiles:
    empty: list[list[int]]
    """Both rows."""
    full: list[int]
    """The second row."""
    tips: list[int]
    """By stamina, at a pixel a point: the first tile of the bar that is not full."""
    bar_column: int = BAR_COLUMN


def panel_assets(path: Path, jump_cost: int, context: Context) -> Iterator[Asset]:
    top, empty, full, mark = np.split(read_sheet(path, WIDTH, 32, context), 4)
    mark = np.roll(mark, BAR_COLUMN * 8 + jump_cost - 1 - MARK_POINT, axis=1)
    top = np.where(mark == BLACK, top, mark)

    tiles = TileSet()
    rows = [tiles.numbers(top), tiles.numbers(empty)]
    tips = []
    for end in range(BAR_COLUMN * 8, BAR_COLUMN * 8 + BAR_PIXELS + 1):
        bar = np.where(np.arange(WIDTH) < end, full, empty)
        tips.append(tiles.number(bar[:, end // 8 * 8 :][:, :8]))
    panel = PanelTiles(rows, tiles.numbers(full), tips)
    yield tiles.asset("panel_art", context)
    yield Asset("panel_tiles", panel)
