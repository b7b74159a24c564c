from gbforge.assets.maze.load import load_maze
from gbforge.assets.model import Context
from gbforge.project.load import load_game
from tests.support import write_game

LEGEND = """
[mazes.level.legend]
"#" = { name = "wall", solid = true, autotile = 16, joins = ["door"] }
"." = { name = "dot", reachable = true, tile = 16 }
"o" = { name = "gem", reachable = true, marker = true, max_count = 2, tile = 17 }
" " = { name = "floor", tile = 18 }
"S" = { name = "start", start = true, tile = 18 }
"-" = { name = "door", gate = true, tile = 19 }
"H" = { name = "home", way = true, tile = 18 }
"""

MAZE = """\
#######
#S..o.#
  .#-#.
#..#H##
#######
"""


def manifest(file="level.txt", options='wrap = "horizontal"', legend=LEGEND):
    return f'[mazes.level]\nfile = "{file}"\n{options}\n{legend}'


def load_set(folder, files, toml):
    spec = load_game(write_game(folder, files, toml)).manifest.mazes["level"]
    return load_maze("level", spec, Context(folder, False, True, {}, folder))


def load(folder, text, file="level.txt", **options):
    return load_set(folder, {file: text}, manifest(file, **options)).data.mazes[0]


def names(maze):
    return [[cell.name for cell in row] for row in maze.grid]
