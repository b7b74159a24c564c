"""Plays by buttons alone. Like a player, it knows only the cells and ghosts that it has lit."""

import heapq
from collections import Counter

from tests.games.deeper.driver import Scene, cell_of, player_cell, read_ghosts, read_maze
from tests.games.deeper.reference import (
    DIRECTIONS,
    HATCH,
    LEVELS,
    ahead,
    cells_of,
    chebyshev,
    is_open,
)

JUMP_COST, RUN_COST = 60, 10

# What a move is worth avoiding, in steps of detour.
THROUGH_A_GHOST = 1000
LEAVING_THE_HATCH = 500
BESIDE_A_GHOST = 6
SPENDING_THE_JUMP = 30

PATIENCE_MOVES = 500
"""A ghost can keep it going to and fro for ever. After this many it takes its chances."""


class Bot:
    """Makes for the hatch once it has seen it, and until then for the nearest edge of the dark."""

    def __init__(self, gb):
        self.gb = gb
        self.attempts = Counter()
        self.escapes = Counter()
        self.minds_ghosts = True
        self._scene = None

    def play_until(self, condition, max_frames):
        def act_unless_done():
            self.act()
            return condition()

        self.gb.run_until(act_unless_done, max_frames)
        self.gb.release()

    def act(self):
        """Sets the buttons for the next frame."""
        gb = self.gb
        scene = gb.vars.scene
        if scene != self._scene:
            self._enter(scene)
        if gb.buttons:
            gb.release()
        elif scene == Scene.PLAYING:
            if not gb.vars.player.frames_left:
                gb.buttons = self._move()
        elif scene not in (Scene.LOADING, Scene.CAUGHT, Scene.FINALE):
            gb.hold("start")

    def _enter(self, scene):
        gb = self.gb
        if scene == Scene.PLAYING:
            self._level = gb.vars.level
            self._maze = read_maze(gb)
            (self._hatch,) = cells_of(self._maze, HATCH)
            self._seen, self._known_ghosts, self._moves_made = set(), {}, 0
        elif self._scene == Scene.PLAYING and scene != Scene.PAUSED:
            self.attempts[self._level] += 1
            self.escapes[self._level] += scene in (Scene.DESCENT, Scene.FINALE)
        self._scene = scene

    def _look(self, here):
        span = range(-LEVELS[self._level].radius, LEVELS[self._level].radius + 1)
        self._seen |= {(here[0] + dx, here[1] + dy) for dx in span for dy in span}
        for index, ghost in enumerate(read_ghosts(self.gb)):
            if ghost["awake"]:
                self._known_ghosts[index] = cell_of(ghost["walker"], "to")

    def _move(self):
        here, stamina = player_cell(self.gb), self.gb.vars.stamina
        self._look(here)
        self._moves_made += 1
        careful = self.minds_ghosts and self._moves_made < PATIENCE_MOVES
        ghosts = set(self._known_ghosts.values()) if careful else set()
        buttons = self._first_move(here, ghosts, stamina >= JUMP_COST)
        chased = any(chebyshev(here, ghost) <= 1 for ghost in ghosts)
        can_spare = stamina >= JUMP_COST + RUN_COST or stamina < JUMP_COST
        return (*buttons, "b") if chased and can_spare else buttons

    def _first_move(self, start, ghosts, can_jump):
        """Of the cheapest route. A ghost on the way to a seen hatch makes it explore on."""
        routes = self._routes(start, ghosts, can_jump)
        if self._hatch not in self._seen:
            return next(first for _, cell, first in routes if self._is_at_the_dark(cell))
        goals = [
            (cost + LEAVING_THE_HATCH * (cell != self._hatch), first)
            for cost, cell, first in routes
            if cell == self._hatch or self._is_at_the_dark(cell)
        ]
        return min(goals)[1]

    def _is_at_the_dark(self, cell):
        return any(ahead(cell, button) not in self._seen for button in DIRECTIONS)

    def _routes(self, start, ghosts, can_jump):
        """The cost and first buttons of a route to each seen cell, cheapest first."""
        beside = {ahead(ghost, button) for ghost in ghosts for button in DIRECTIONS}
        queue, done = [(0, start, can_jump, ())], set()
        while queue:
            cost, cell, can_jump, first = heapq.heappop(queue)
            if (cell, can_jump) in done or cell not in self._seen:
                continue
            done.add((cell, can_jump))
            yield cost, cell, first
            for to, buttons, jumps in self._moves(cell, can_jump):
                price = 1 + THROUGH_A_GHOST * (to in ghosts) + BESIDE_A_GHOST * (to in beside)
                price += SPENDING_THE_JUMP * jumps
                heapq.heappush(queue, (cost + price, to, can_jump and not jumps, first or buttons))

    def _moves(self, cell, can_jump):
        for button in DIRECTIONS:
            if is_open(self._maze, ahead(cell, button)):
                yield ahead(cell, button), (button,), False
            elif can_jump and is_open(self._maze, ahead(cell, button, 2)):
                yield ahead(cell, button, 2), (button, "a"), True
