"""Reads and arranges Deeper in a running console."""

from enum import IntEnum

import numpy as np

from tests.games.deeper.reference import FLOOR, HATCH, WALL, pixel_position

HALL = "######### " + "#.......# " * 3 + "#...P...# " + "#.......# " * 3 + "#########"
BESIDE_A_GHOST = "#### #PG# ####"


class Scene(IntEnum):
    TITLE = 0
    LOADING = 1
    PLAYING = 2
    CAUGHT = 3
    DESCENT = 4
    DEATH = 5
    PAUSED = 6
    FINALE = 7
    HELP = 8


def wait_for(gb, scene, max_frames=600):
    return gb.run_until(lambda: gb.vars.scene == scene, max_frames)


def wait_until_shown(gb, scene):
    """Until the screen of `scene` has faded in."""
    wait_for(gb, scene)
    gb.run_until(lambda: gb.vars.fade_level == gb.vars.FADE_BLACK)
    gb.run_until(lambda: gb.vars.fade_level == gb.vars.FADE_NONE)
    gb.step(2)


def start_game(gb, level=1, delay=0):
    """From the title. Another `delay` gives another maze."""
    gb.run_to("page_frame")
    gb.step(delay)
    gb.vars.start_level = level
    gb.press("start")
    wait_for(gb, Scene.PLAYING)


def pause(gb):
    gb.press("start")
    wait_until_shown(gb, Scene.PAUSED)


def resume(gb):
    gb.press("start")
    wait_for(gb, Scene.PLAYING)


def redraw(gb):
    """Brings the picture up to date with `arrange`."""
    gb.step(1)
    pause(gb)
    resume(gb)


def read_maze(gb):
    side, rows = gb.vars.maze_side, gb.vars.maze
    cells = np.frombuffer(bytes(rows), np.uint8).reshape(len(rows), -1)
    return cells[:side, :side].tolist()


def player_cell(gb):
    return gb.vars.player_x, gb.vars.player_y


def light_cell(gb):
    return gb.vars.light_x, gb.vars.light_y


def read_ghosts(gb):
    return gb.read("ghosts")[: gb.vars.ghost_count]


def cell_of(walker, which="at"):
    return walker[which]["x"], walker[which]["y"]


def position_of(walker):
    """Its pixel position, with the wrap at 256 undone."""
    px, py = pixel_position(cell_of(walker))
    across, down = walker["px"], walker["py"]
    return px + (across - px + 128) % 256 - 128, py + (down - py + 128) % 256 - 128


def place_ghosts(gb, cells, wait_frames=0):
    gb.vars.ghost_count, gb.vars.ghosts_stirring = len(cells), True
    for index, ghost in enumerate(gb.vars.ghosts):
        ghost.awake = False
        if index < len(cells):
            gb.call("walker_place", ghost.walker, *cells[index])
            ghost.wait_frames = wait_frames


def place_player(gb, cell):
    gb.vars.player_x, gb.vars.player_y = cell


def arrange(gb, drawing, wait_frames=0):
    """Replaces the level: # is wall, H the hatch, P the player and G a ghost. Returns the maze.

    The picture stays as it was until `redraw`.
    """
    gb.run_until(lambda: not gb.vars.player.frames_left)
    rows = drawing.split()
    side = max(len(rows), len(rows[0]))
    kinds = {"#": WALL, "H": HATCH}
    cells = np.zeros((len(gb.vars.maze), len(gb.vars.maze[0])), np.uint8)
    cells[: len(rows), : len(rows[0])] = [[kinds.get(mark, FLOOR) for mark in row] for row in rows]
    gb.memory.write(gb.address_of("maze"), cells.tobytes())
    gb.vars.maze_side = side

    def find(wanted):
        return [(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == wanted]

    place_player(gb, *find("P"))
    place_ghosts(gb, find("G"), wait_frames)
    return read_maze(gb)


def take_step(gb, *buttons):
    """Presses the buttons for a frame, and waits until the step, if there is one, has ended."""
    gb.press(*buttons, frames=1, then=1)
    gb.run_until(lambda: not gb.vars.player.frames_left or gb.vars.scene != Scene.PLAYING, 32)


def clear_level(gb):
    arrange(gb, "#### #PH# ####")
    take_step(gb, "right")
    gb.step(1)


def shows(screen, picture, left, top):
    """Whether all the opaque pixels of `picture` are on the screen there."""
    area = screen[top : top + picture.shape[0], left : left + picture.shape[1]]
    return np.array_equal(area[picture >= 0], picture[picture >= 0])


def screen_shades(gb):
    """The screen from 0 for white to 3 for black. On Color, that is by the floor's palette."""
    limits = (213, 128, 43) if gb.model == "dmg" else (200, 110, 30)
    green = gb.pixels[:, :, 1]
    return sum((green < limit).astype(np.int8) for limit in limits)
