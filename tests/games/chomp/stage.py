"""Sets up situations in a running game."""

from tests.games.chomp import spec
from tests.games.chomp.spec import CELL, COLUMNS, LEFT, PLAYING, ROAMING
from tests.games.chomp.state import Reader

BENCHED = 9
"""No state of the game's, so a ghost in it stays where it is."""


def reach_title(gb):
    gb.run_to("marquee_animate")
    gb.step(20)


def begin(gb, level=1):
    """From the title to the last frame before play."""
    gb.vars.start_level = level
    gb.press("start")
    gb.run_to("banner_show")
    gb.run_to("banner_hide", when=lambda: gb.vars["scenery.c:banner_width"] == len("READY!"))
    gb.step(1)


def number_shown(gb, first_column):
    return int(gb.screen.text().splitlines()[0][first_column:][:7])


class Stage:
    def __init__(self, gb, mazes=spec.MAZES):
        self.gb, self.vars, self.read = gb, gb.vars, Reader(gb)
        self.maze = spec.maze_of(gb.vars.level, mazes)

    @property
    def player(self):
        return self.read().player

    def ghost(self, name):
        return self.read().ghosts[name]

    def put(self, actor, cell, direction, offset=0):
        """`offset` is in pixels along `direction`."""
        step_x, step_y = spec.STEPS[direction]
        actor.x = (cell[0] * CELL + CELL // 2 + offset * step_x) % spec.WIDTH
        actor.y = cell[1] * CELL + CELL // 2 + offset * step_y
        actor.direction, actor.progress = direction, 0

    def put_player(self, cell, direction=LEFT, offset=0):
        self.put(self.vars.player, cell, direction, offset)
        self.vars.player_wanted, self.vars.player_stall = direction, 0

    def put_ghost(self, name, cell, direction=LEFT, offset=0, state=ROAMING):
        self.put(self.vars.ghosts[name], cell, direction, offset)
        self.vars.ghosts[name].state = state

    def bench_ghosts(self):
        for name in range(4):
            self.put_ghost(name, self.maze.find("P"), state=BENCHED)
        return self

    def sweep(self):
        """Takes the dots out of the player's way, but leaves the pellets and the count."""
        for x, y in self.maze.all("."):
            self.vars.board_cells[y * COLUMNS + x] = 0
        return self

    def park_player(self):
        """In a corner of the first maze, on bare floor."""
        self.vars.board_cells[15 * COLUMNS + 1] = 0
        self.put_player((1, 15))

    def eat(self, cell):
        self.put_player(cell)
        self.gb.step(1)

    def eat_pellet(self, which=0):
        self.eat(self.maze.all("o")[which])

    def meet(self, name):
        """Brings a ghost to where the player is."""
        self.put_ghost(name, self.player.cell, self.player.direction)
        self.gb.step(1)

    def thaw(self):
        self.gb.run_until(lambda: not self.vars.freeze_frames)

    def wait_for(self, scene, max_frames=900):
        return self.gb.run_until(lambda: self.vars.scene == scene, max_frames)

    def lose_life(self, then=PLAYING):
        self.vars.ghosts[0].frightened = False
        self.meet(0)
        self.wait_for(spec.DYING)
        self.wait_for(then)

    def percent_speed(self, actor, frames=64):
        start = actor.x * 256, actor.progress
        self.gb.step(frames)
        moved = abs(actor.x * 256 - start[0]) + actor.progress - start[1]
        return round(moved / 256 / frames / spec.FULL_SPEED_PX * 100)
