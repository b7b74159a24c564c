"""Mazes and tables as the compiler sees them."""

import numpy as np
import pytest
from PIL import Image

from gbforge.errors import ForgeError
from gbforge.testing import GameBoy
from tests.assets.maze.support import MAZE, manifest
from tests.support import build_game

TILES = """
[cartridge]
color = "both"
[tiles.walls]
file = "walls.png"
order = "index"
base = 40
"""
TABLES = """
[tables.rows]
file = "rows.csv"
columns = { low = "int32_t", high = "uint32_t", label = "string", size = { choices = ["s", "l"] } }
[tables.tuning]
file = "tuning.csv"
constants = { least = "int16_t", most = "uint16_t" }
"""
MAIN = """
#include "assets/level.h"
#include "assets/rows.h"
#include "assets/tuning.h"
const level_maze_t *first = &level[0], *last = &level[level_COUNT - 1];
const rows_row_t *row = rows;
const int32_t constants[] = {0 - tuning_LEAST, tuning_MOST, rows_SIZE_L, level_COLUMNS,
                             level_CELL_DOOR, level_TILE_DOOR};
void main(void) { for (;;) vsync(); }
"""
LABEL = 'é"*/??/\\'


def tile_set(count):
    """The last tile has a palette of its own."""
    pixels = np.tile(np.arange(8, dtype=np.uint8) % 4, (8, count))
    pixels[:, -8:] += 4
    image = Image.fromarray(pixels)
    image.putpalette([30 * shade for shade in range(8) for _ in "rgb"])
    return image


def files(tiles=20):
    quoted = LABEL.replace('"', '""')
    return {
        "walls.png": tile_set(tiles),
        "all/1.txt": MAZE,
        "all/2.csv": "#,#,#\n#,S,#\n#,#,#",
        "rows.csv": f'low,high,label,size\n-2147483648,4294967295,"{quoted}",L',
        "tuning.csv": "name,value\nleast,-32768\nmost,65535",
        "src/main.c": MAIN,
    }


def test_the_generated_c_holds_what_the_files_say(tmp_path):
    toml = TILES + TABLES + manifest("all", 'tiles = "walls"\nwrap = "horizontal"')
    with GameBoy(build_game(tmp_path, files(), toml)) as gb:
        first, last, row = gb.vars.first, gb.vars.last, gb.vars.row
        door = 2 * 7 + 4
        assert (first.width, first.height, last.width, last.height) == (7, 5, 3, 3)
        assert (first.start.column, first.start.row, first.dot_count) == (1, 1, 7)
        assert (first.gem_points[0].column, first.gem_count, last.gem_count) == (4, 1, 0)
        assert (first.cells[door], first.map[door], first.way_to_home[door]) == (5, 40 + 19, 8)
        assert (first.map_attributes[door], first.map_attributes[0]) == (1, 0)
        assert (row.low, row.high, row.size) == (-(2**31), 2**32 - 1, 1)
        assert gb.memory[int(row.label) : int(row.label) + 10] == LABEL.encode() + b"\0"
        assert gb.read("constants") == [32768, 65535, 1, 7, 5, 59]


@pytest.mark.parametrize(
    ("name", "tiles", "message"),
    [
        ("wall", 20, r"(?s)game.toml:\d+: .*did you mean 'walls'"),
        ("walls", 19, "'door' in .mazes.level. needs tile 19, and 'walls' has tiles 0 to 18"),
    ],
)
def test_the_tile_set_must_have_the_legends_tiles(tmp_path, name, tiles, message):
    with pytest.raises(ForgeError, match=message):
        build_game(tmp_path, files(tiles), TILES + manifest("all", f'tiles = "{name}"'))


def test_a_tile_number_must_fit_a_byte(tmp_path):
    toml = TILES.replace("base = 40", "") + manifest("all", 'tiles = "walls"')
    with pytest.raises(ForgeError, match="needs tile 256, and tile numbers end at 255"):
        build_game(tmp_path, files(300), toml.replace("tile = 19", "tile = 256"))
