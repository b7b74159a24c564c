"""Judges every frame of play against spec.py."""

from collections import Counter
from itertools import accumulate

from tests.games.chomp import spec
from tests.games.chomp.spec import CELL, EYES, LEAVING, OPPOSITE, ROAMING, WAITING
from tests.games.chomp.state import Reader

TOUCH_PX = 5
MOST_STILL_FRAMES = 12
MOST_FRAMES_IN = {WAITING: 60 * 150, LEAVING: 60 * 3, EYES: 60 * 12}


def places(state):
    return [(actor.x, actor.y) for actor in (state.player, *state.ghosts)]


class Referee:
    """Keeps its own dots, clocks and chain. `seen` counts what it has had occasion to judge."""

    def __init__(self, gb, mazes=spec.MAZES):
        self.read = Reader(gb)
        self.mazes = mazes
        self.seen = Counter()
        self.hooks = [
            gb.hook("board_start", self.start_level),
            gb.hook("ghosts_reset", self.start_life),
            gb.hook("play_tick", self.remember),
            gb.hook("stage_show_tick", self.judge),
        ]

    def stop(self):
        for hook in self.hooks:
            hook.remove()

    def start_level(self):
        level = self.read().level
        self.maze, self.rules = spec.maze_of(level, self.mazes), spec.level_rules(level)
        self.food = set(self.maze.food)
        self.changes = [60 * seconds for seconds in accumulate(self.rules.wave_seconds)]
        self.way_home = self.maze.distances(self.maze.find("P"), closed="#")

    def start_life(self):
        self.clock = self.fright = self.chain = 0
        self.still, self.in_state, self.reversed = [0] * 4, [0] * 4, [False] * 4

    def remember(self):
        self.before = self.read()

    def judge(self):
        before, after = self.before, self.read()
        points = 0
        if before.freeze_frames:
            assert places(before) == places(after), "an actor moved while play was frozen"
        else:
            self.reversals = self.run_clocks()
            points = self.judge_player(before, after)
            for name in range(4) if self.food else ():
                self.judge_ghost(name, before.ghosts[name], after)
        points += self.judge_meetings(before, after) if self.food else 0
        assert after.score == min(before.score + points, 2**32 - 1)
        assert after.dots_left == len(self.food)

    def run_clocks(self):
        if self.fright:
            self.fright -= 1
            return 0
        self.clock += 1
        return self.changes.count(self.clock)

    def judge_player(self, before, after):
        player, cell = after.player, after.player.cell
        self.assert_on_track(player, self.maze.corridors)
        assert player.gap(before.player) <= 1
        if cell == self.maze.find("F") and before.fruit_frames > 1:
            self.seen["fruit"] += 1
            return self.rules.fruit_points
        if cell not in self.food:
            return 0
        self.food.remove(cell)
        if self.maze.symbols[cell] == ".":
            return 10
        self.fright, self.chain = 60 * self.rules.fright_seconds, 0
        self.reversals += 1
        return 50

    def assert_on_track(self, actor, cells):
        """It is on the line between the centres of two open cells."""
        assert CELL // 2 in (actor.x % CELL, actor.y % CELL), actor
        for shift in (-4, 3):
            x, y = (actor.x + shift) % spec.WIDTH, actor.y + shift
            assert (x // CELL, y // CELL) in cells, f"{actor} is in a wall"

    def judge_ghost(self, name, old, after):
        new = after.ghosts[name]
        self.assert_on_track(new, self.maze.corridors if new.state == ROAMING else self.way_home)
        moved = old[:2] != new[:2]
        self.still[name] = 0 if moved or new.state == WAITING else self.still[name] + 1
        self.in_state[name] = self.in_state[name] + 1 if new.state == old.state else 0
        assert self.still[name] <= MOST_STILL_FRAMES, f"{new} is stuck"
        assert self.in_state[name] <= MOST_FRAMES_IN.get(new.state, self.in_state[name]), new
        assert not new.frightened or (self.fright and new.state != EYES)
        if old.state == EYES and old.centred and moved:
            there = (old.cell[0] + spec.STEPS[new.direction][0]) % spec.COLUMNS
            there = there, old.cell[1] + spec.STEPS[new.direction][1]
            assert self.way_home[there] == self.way_home[old.cell] - 1 or new.state != EYES
            self.seen["way home"] += 1
        if old.state != ROAMING:
            self.reversed[name] = False
            return
        heading = OPPOSITE[old.direction] if self.reversals % 2 else old.direction
        self.reversed[name] ^= self.reversals % 2
        self.seen["reversal"] += self.reversals
        allowed = self.choices(name, old, heading, after) if moved and old.centred else [heading]
        assert new.direction in allowed, f"ghost {name} went from {old} to {new}, in {after}"
        self.reversed[name] &= not moved

    def choices(self, name, ghost, heading, after):
        exits = self.maze.exits[ghost.cell]
        if self.reversed[name] and heading in exits:
            return [heading]
        ways = [way for way in exits if way != OPPOSITE[heading]] or list(exits)
        if len(ways) == 1:
            return ways
        player = after.player.cell
        now = after.ghosts[name]
        if now.frightened or now.state == EYES:
            if spec.distance_squared(ghost.cell, player) > 16:
                self.seen["random"] += 1
                return ways
            self.seen["flight"] += 1
            return [max(ways, key=lambda way: spec.distance_squared(exits[way], player))]
        chasing = sum(self.clock >= change for change in self.changes) % 2
        elroy = len(self.food) <= self.maze.scaled(self.rules.elroy_dots)
        goal = spec.target(
            name, ghost.cell, player, after.player.direction, after.ghosts[0].cell, chasing, elroy
        )
        self.seen[name, "chase" if chasing else "scatter"] += 1
        return [min(ways, key=lambda way: spec.distance_squared(exits[way], goal))]

    def judge_meetings(self, before, after):
        points = 0
        for name, (old, new) in enumerate(zip(before.ghosts, after.ghosts, strict=True)):
            if new.state == EYES and old.state != EYES:
                self.in_state[name] = 0
                assert self.fright
                assert new.gap(after.player) <= TOUCH_PX
                points += 200 << self.chain
                self.chain += 1
                self.seen["ghost eaten"] += 1
            elif new.state != EYES and old.state != EYES:
                assert new.gap(after.player) > 1, "two actors are passing through each other"
        return points
