import itertools

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gbforge.assets.maze.autotile import BLOB_MASKS, choose_tiles
from gbforge.assets.maze.model import DOWN, LEFT, RIGHT, UP
from tests.assets.maze.support import LEGEND, MAZE, load

OPEN_LEGEND = """
[mazes.level.legend]
"#" = { name = "wall", solid = true }
"." = { name = "floor" }
"H" = { name = "home", way = true }
"""


def test_exits_wrap_and_keep_out_of_gates(tmp_path):
    exits = load(tmp_path, MAZE).exits()
    assert list(exits[7:14]) == [0, RIGHT | DOWN, LEFT | RIGHT | DOWN, 3, 3, LEFT, 0]
    assert (exits[14], exits[20]) == (LEFT | RIGHT, RIGHT)


def test_an_edge_that_does_not_wrap_stops_movement(tmp_path):
    assert list(load(tmp_path, "S.\n..", options="").exits()) == [
        RIGHT | DOWN,
        LEFT | DOWN,
        RIGHT | UP,
        LEFT | UP,
    ]


def test_a_way_leads_through_gates_and_tunnels(tmp_path):
    way = load(tmp_path, MAZE).way_to("home")
    assert (way[7 + 4], way[14 + 4], way[21 + 4]) == (DOWN, DOWN, 0)
    assert way[14 + 6] == RIGHT


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text("....##H", min_size=5, max_size=5), min_size=1, max_size=5))
def test_following_a_way_takes_the_fewest_steps(tmp_path, rows):
    maze = load(tmp_path, "\n".join(rows), options="", legend=OPEN_LEGEND)
    cells = [(x, y) for y, row in enumerate(rows) for x in range(5) if row[x] != "#"]
    fewest = {(x, y): 0 if rows[y][x] == "H" else 99 for x, y in cells}
    for _, (x, y) in itertools.product(cells, cells):
        around = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
        fewest[x, y] = min(fewest[x, y], *(fewest.get(near, 99) + 1 for near in around))
    way = maze.way_to("home")
    for cell in cells:
        point, steps = cell, 0
        while direction := way[point[1] * 5 + point[0]]:
            point, steps = maze.beside(point, direction), steps + 1
        assert steps == fewest[cell] % 99


def test_sixteen_tiles_go_by_up_right_down_left(tmp_path):
    tiles = choose_tiles(load(tmp_path, MAZE))
    assert tiles[:7] == [2 + 4, 10, 10, 10, 10, 10, 8 + 4]
    assert tiles[14:21] == [18, 18, 16, 2 + 4, 19, 8 + 4, 16]


def test_forty_seven_tiles_tell_a_filled_corner_from_a_bend(tmp_path):
    legend = LEGEND.replace("autotile = 16", "autotile = 47")
    tiles = choose_tiles(load(tmp_path, "##S##\n##.# ", options="", legend=legend))
    assert len(BLOB_MASKS) == 47
    assert (BLOB_MASKS[tiles[0]], BLOB_MASKS[tiles[3]]) == (4 + 8 + 16, 4 + 16)
