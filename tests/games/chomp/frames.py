"""Measures frames of play, for the tests and the benchmark."""

import itertools

from gbforge.testing.meter import Frame
from tests.games.chomp import spec
from tests.games.chomp.bot import Bot
from tests.games.chomp.spec import EYES, LEFT, ROAMING, UP
from tests.games.chomp.stage import Stage

JUNCTIONS = [(3, 7), (15, 7), (3, 5), (15, 5)]
TUNNEL_MOUTHS = [(18, 7)] * 4


class PlayMeter:
    """Keeps the frames that begin and end in play."""

    def __init__(self, gb):
        self.frames: list[Frame] = []
        self.gb, self.meter, self.was_playing = gb, gb.meter(), False
        self.scene = gb.address_of("scene")
        self.hook = gb.on_frame(self.end_frame)

    def end_frame(self):
        playing = self.gb.memory[self.scene] == spec.PLAYING
        frame = self.meter.frames.pop()
        if playing and self.was_playing:
            self.frames.append(frame)
        self.was_playing = playing

    def stop(self):
        self.hook.remove()
        self.meter.stop()
        return self.frames


def frames_of_a_game(gb, count):
    gb.vars.lives = 99
    meter = PlayMeter(gb)
    Bot(gb).play(lambda _: len(meter.frames) >= count, max_frames=10 * count)
    return meter.stop()


def frames_of_everything_at_once(gb, phases):
    """On the first maze, four ghosts decide as the player eats, gains a life and brings the fruit.

    Each case is tried in several phases of the siren and the chores.
    """
    stage = Stage(gb).bench_ghosts()
    gb.vars.chasing = True
    frames = []
    cases = itertools.product([JUNCTIONS, TUNNEL_MOUTHS], ["chase", "fright", "eyes"], ".oF")
    for (cells, mood, food), _ in itertools.product(cases, range(phases)):
        stage.bench_ghosts().eat(stage.maze.all(".")[-1])
        gb.step(len(frames) % 5)
        meter = PlayMeter(gb)
        gb.step(1)
        for name, cell in enumerate(cells):
            way = UP if cells is JUNCTIONS else LEFT
            stage.put_ghost(name, cell, way, state=EYES if mood == "eyes" else ROAMING)
            gb.vars.ghosts[name].progress = 255
            gb.vars.ghosts[name].frightened = mood == "fright"
        x, y = cell = (3, 9) if food != "F" else stage.maze.find("F")
        kind = {".": "DOT", "o": "PELLET", "F": "FRUIT"}[food]
        gb.vars.board_cells[y * spec.COLUMNS + x] = gb.vars[f"mazes_CELL_{kind}"]
        stage.put_player(cell)
        gb.vars.fright_frames, gb.vars.fruit_frames = 99 * (mood == "fright"), 99 * (food == "F")
        gb.vars.dots_left = len(stage.maze.food) - stage.maze.scaled(170) + 1
        gb.vars.score, gb.vars.high_score, gb.vars.lives = 9990, 0, 3
        gb.vars["score.c:extra_life_given"] = False
        gb.step(6)
        frames += meter.stop()
    return frames
