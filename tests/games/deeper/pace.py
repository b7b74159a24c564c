"""Measures the frames of play, in emulated cycles, for the tests and the benchmark."""

import random

from tests.games.deeper.driver import Scene, place_ghosts, player_cell, read_maze, wait_for
from tests.games.deeper.reference import FLOOR, LEVELS, cells_of, chebyshev
from tests.games.deeper.tours import roam, spare_the_player


def meter_tour(gb, gait, steps, seed=0):
    """With the music on and the level's ghosts hunting."""
    with spare_the_player(gb), gb.meter() as meter:
        roam(gb, random.Random(seed), steps, gait)
    return meter


def meter_mob(gb, gait, rounds, seed=0):
    """Worse than play gets: all of the level's ghosts are put in the light, again and again."""
    chance, level = random.Random(seed), LEVELS[gb.vars.level]
    floor = cells_of(read_maze(gb), FLOOR)
    with spare_the_player(gb), gb.meter() as meter:
        for _ in range(rounds):
            near = [cell for cell in floor if 0 < chebyshev(cell, player_cell(gb)) <= level.radius]
            place_ghosts(gb, chance.choices(near, k=level.ghosts), chance.randrange(8))
            roam(gb, chance, 2, gait)
    return meter


def frames_to_playable(gb):
    """From a press of START, less the usual length of a fade out and a fade in."""
    gb.hold("start")
    frames = wait_for(gb, Scene.PLAYING)
    gb.release()
    return frames - 2 * gb.vars.DUSK_DARKEST * gb.vars.DUSK_SHADE_FRAMES
