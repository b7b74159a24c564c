"""Long walks through a level, for the tests and the benchmark."""

from tests.games.deeper.driver import player_cell, read_maze
from tests.games.deeper.reference import DIRECTIONS, HATCH, ahead, is_open

GAITS = ("walk", "run", "jump")


def roam(gb, chance, steps, gait):
    """Moves without a rest or a want of stamina, mostly to where it has been least.

    With the gait "jump" it jumps wherever it can.
    """
    maze = read_maze(gb)
    visits = {}
    for _ in range(steps):
        here = player_cell(gb)
        visits[here] = visits.get(here, 0) + 1
        moves = {}
        for button in DIRECTIONS:
            if is_open(maze, ahead(here, button)):
                moves[ahead(here, button)] = (button, "b") if gait == "run" else (button,)
            elif gait == "jump" and is_open(maze, ahead(here, button, 2)):
                moves[ahead(here, button, 2)] = (button, "a")
        moves = {cell: keys for cell, keys in moves.items() if maze[cell[1]][cell[0]] != HATCH}
        goal = min(moves, key=lambda to: visits.get(to, 0) - len(moves[to]) + chance.random())
        gb.vars.stamina = 100
        gb.press(*moves[goal], frames=1, then=1)
        gb.run_until(lambda goal=goal: player_cell(gb) == goal, 16)


def spare_the_player(gb):
    """Lets the ghosts hunt, and do all their work, without ending the attempt."""

    def forget_capture():
        gb.vars.level_events &= ~gb.vars.EVENT_CAUGHT

    return gb.hook("floor_prepare", forget_capture)
