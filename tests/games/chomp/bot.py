"""Players that look at memory and touch nothing but the buttons."""

import functools
import random
from collections import defaultdict
from typing import NamedTuple

from tests.games.chomp import spec
from tests.games.chomp.spec import BUTTONS, LEAVING, OPPOSITE, ROAMING
from tests.games.chomp.state import Reader

LOOK_AHEAD_STEPS = 8
BEAM = 8
RISK = 15
SAFE_FRIGHT_FRAMES = 50


class Plan(NamedTuple):
    worth: float
    first: int | None
    cell: tuple
    way: int
    visited: frozenset
    ghosts: list


def heading(ghost):
    return ghost.cell, ghost.direction


@functools.lru_cache(100_000)
def predict(maze, ghost, player, way, blinky, chasing):
    """Where a ghost will be a cell later."""
    name, cell, direction = ghost
    exits = maze.exits[cell]
    ways = [way for way in exits if way != OPPOSITE[direction]] or list(exits)
    goal = spec.target(name, cell, player, way, blinky, chasing, elroy=False)
    choice = min(ways, key=lambda way: spec.distance_squared(exits[way], goal))
    return name, exits[choice], choice


def extend(plan, way, maze, goals, chasing, weight):
    cell = maze.exits[plan.cell][way]
    worth = goals.get(cell, 0) * (cell not in plan.visited) - 0.3 * (way == OPPOSITE[plan.way])
    ghosts = []
    for ghost in plan.ghosts:
        ghosts.append(predict(maze, ghost, cell, way, plan.ghosts[0][1], chasing))
        then = ghosts[-1][1]
        worth -= RISK * (2 * (cell in (ghost[1], then)) + (cell in maze.exits[then].values()))
    worth = plan.worth + weight * worth
    return Plan(worth, plan.first or way, cell, way, plan.visited | {cell}, ghosts)


class Bot:
    """Searches a few cells ahead for food, and foresees the ghosts by their rules."""

    def __init__(self, gb, mazes=spec.MAZES):
        self.gb, self.read, self.mazes = gb, Reader(gb), mazes
        self.cells = gb.address_of("board_cells")
        self.planned_in = self.last = None

    def act(self):
        """Set the D-pad for the coming frame."""
        state = self.read()
        player = state.player
        if state.scene != spec.PLAYING:
            self.planned_in = None
        elif player.cell != self.planned_in or (player.centred and player == self.last):
            self.planned_in = player.cell
            self.gb.buttons = {BUTTONS[self.choose(state)]}
        self.last = player
        return state

    def play(self, until, max_frames):
        self.gb.run_until(lambda: until(self.act()), max_frames)
        self.gb.release()

    def choose(self, state):
        maze = spec.maze_of(state.level, self.mazes)
        goals = self.goals(maze, state)
        to_goal = self.steps_to(maze, goals)
        hunters = [
            (name, maze.find("B"), spec.UP) if ghost.state == LEAVING else (name, *heading(ghost))
            for name, ghost in enumerate(state.ghosts)
            if ghost.state in (ROAMING, LEAVING)
            and not (ghost.frightened and state.fright_frames > SAFE_FRIGHT_FRAMES)
        ]
        chasing = self.gb.vars.chasing
        plans = [Plan(0, None, *heading(state.player), frozenset(), hunters)]

        def promise(plan):
            fed = plan.visited & goals.keys()
            return plan.worth - (0 if fed else 0.1 * to_goal[plan.cell])

        for step in range(LOOK_AHEAD_STEPS):
            longer = [
                extend(plan, way, maze, goals, chasing, weight=0.85**step)
                for plan in plans
                for way in maze.exits[plan.cell]
            ]
            best = {(plan.first, plan.cell): plan for plan in sorted(longer, key=promise)}
            plans = sorted(best.values(), key=promise, reverse=True)[:BEAM]
        return plans[0].first

    def steps_to(self, maze, goals):
        steps, queue = dict.fromkeys(goals, 0), list(goals)
        for cell in queue:
            for there in maze.exits[cell].values():
                if there not in steps:
                    steps[there] = steps[cell] + 1
                    queue.append(there)
        return defaultdict(int, steps)

    def goals(self, maze, state):
        """What it is worth to go to each cell."""
        board = self.gb.memory[self.cells : self.cells + spec.COLUMNS * spec.ROWS]
        goals = {(x, y): 1 for x, y in maze.food if board[y * spec.COLUMNS + x]}
        if state.fruit_frames:
            goals[maze.find("F")] = 5
        if state.fright_frames > SAFE_FRIGHT_FRAMES:
            goals |= {ghost.cell: 4 for ghost in state.ghosts if ghost.frightened}
        return goals


class Masher:
    """Holds any buttons for a while, opposite directions too, and START now and then."""

    def __init__(self, gb, seed=0):
        self.gb, self.random = gb, random.Random(seed)

    def act(self):
        if self.random.random() < 0.08:
            buttons = [*BUTTONS.values(), "a", "b", "select"]
            held = self.random.sample(buttons, self.random.choice([0, 1, 1, 2, 3]))
            self.gb.buttons = held + ["start"] * (self.random.random() < 0.03)
