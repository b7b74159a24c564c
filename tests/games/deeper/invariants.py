"""What must hold in every frame of play. Each class is a callback for `gb.on_frame`."""

import numpy as np

from gbforge.hardware import FRAME_CYCLES
from tests.games.deeper.driver import (
    Scene,
    cell_of,
    light_cell,
    player_cell,
    position_of,
    read_ghosts,
    read_maze,
    screen_shades,
)
from tests.games.deeper.reference import (
    LEVELS,
    VIEW_HEIGHT,
    Floor,
    chebyshev,
    ghost_move,
    is_open,
)


class FloorWatch:
    """Outside the sprites, each frame shows exactly the floor of the state before it."""

    def __init__(self, gb):
        self.gb = gb
        self.frames_compared = 0
        self._expected = self._painted_for = None
        gb.render = True

    def __call__(self):
        gb = self.gb
        if gb.vars.scene != Scene.PLAYING:
            self._expected = self._painted_for = None
            return
        if self._expected is not None:
            wrong = screen_shades(gb)[:VIEW_HEIGHT] != self._expected
            for sprite in gb.screen.sprites:
                wrong[max(sprite.y, 0) : sprite.y + 16, max(sprite.x, 0) : sprite.x + 8] = False
            assert not wrong.any(), f"the floor is wrong at (y, x) {np.argwhere(wrong)[0]}"
            self.frames_compared += 1
        light = light_cell(gb)
        if light != self._painted_for:
            self._painted_for = light
            self._floor = Floor(read_maze(gb), light, LEVELS[gb.vars.level].radius)
        self._expected = self._floor.view(position_of(gb.read("player")))


class PaceWatch:
    """No frame of play takes more than half of the CPU."""

    def __init__(self, gb):
        self.gb = gb
        self._meter = gb.meter()
        self._was_playing = False

    def __call__(self):
        frame = self._meter.frames.pop()
        playing = self.gb.vars.scene == Scene.PLAYING
        assert frame.busy <= FRAME_CYCLES / 2 or not (playing and self._was_playing)
        self._was_playing = playing


class RuleWatch:
    """Nobody is inside a wall, stamina adds up, and each ghost moves when and where it should."""

    def __init__(self, gb):
        self.gb = gb
        self._ghosts = None

    def __call__(self):
        gb = self.gb
        if gb.vars.scene != Scene.PLAYING:
            self._ghosts = None
            return
        ghosts, player, stamina = read_ghosts(gb), gb.read("player"), gb.vars.stamina
        if self._ghosts is None:
            self._maze, self._level = read_maze(gb), LEVELS[gb.vars.level]
        else:
            self._check_player(player, stamina)
            for before, ghost in zip(self._ghosts, ghosts, strict=True):
                self._check_ghost(before, ghost, light_cell(gb))
        self._ghosts, self._stamina, self._frames_left = ghosts, stamina, player["frames_left"]

    def _check_player(self, player, stamina):
        assert player_cell(self.gb) == cell_of(player)
        assert is_open(self._maze, cell_of(player))
        assert is_open(self._maze, cell_of(player, "to"))
        assert light_cell(self.gb) in (cell_of(player), cell_of(player, "to"))
        cost = 0
        if player["frames_left"] > self._frames_left:
            cells = chebyshev(cell_of(player), cell_of(player, "to"))
            cost = {(1, 16): 0, (1, 8): 10, (2, 16): 60}[cells, player["frames_left"] + 1]
        assert 0 <= stamina <= 100
        assert stamina - (self._stamina - cost) in (0, 1)

    def _check_ghost(self, before, ghost, light):
        walker, radius = ghost["walker"], self._level.radius
        assert is_open(self._maze, cell_of(walker, "to"))
        assert ghost["awake"] == (chebyshev(cell_of(walker, "near"), light) <= radius)
        if before["walker"]["frames_left"]:
            assert walker["frames_left"] == before["walker"]["frames_left"] - 1
            assert ghost["wait_frames"] == self._level.cooldown
        elif before["wait_frames"]:
            assert not walker["frames_left"]
            assert ghost["wait_frames"] == before["wait_frames"] - ghost["awake"]
        else:
            assert cell_of(walker, "to") == ghost_move(self._maze, cell_of(walker), light, radius)
