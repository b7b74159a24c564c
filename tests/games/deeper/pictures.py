"""Writes the pictures of docs/deeper.md from the ROM: python -m tests.games.deeper.pictures"""

import random

import numpy as np

from gbforge.testing import GameBoy
from tests.games.deeper.bot import Bot
from tests.games.deeper.driver import (
    BESIDE_A_GHOST,
    Scene,
    arrange,
    cell_of,
    clear_level,
    pause,
    place_ghosts,
    player_cell,
    read_ghosts,
    resume,
    start_game,
    wait_for,
    wait_until_shown,
)
from tests.games.deeper.reference import chebyshev
from tests.games.deeper.tours import roam, spare_the_player
from tests.games.pictures import save_gif, save_sheet
from tests.games.shared import built_rom

GIF_FRAMES = 720


def ghosts_at_the_edge(gb):
    """How many ghosts are in the light, if the player is at rest and none is close."""
    lit = [cell_of(ghost["walker"]) for ghost in read_ghosts(gb) if ghost["awake"]]
    clear = all(chebyshev(cell, player_cell(gb)) == 2 for cell in lit)
    return len(lit) * (clear and not gb.vars.player.frames_left)


def best_view_of_a_walk(gb):
    views = []
    with (
        spare_the_player(gb),
        gb.on_frame(lambda: views.append((ghosts_at_the_edge(gb), gb.screenshot()))),
    ):
        roam(gb, random.Random(1), 70, "jump")
    return max(views, key=lambda view: (view[0], np.asarray(view[1]).sum()))[1]


def screens(gb):
    wait_until_shown(gb, Scene.TITLE)
    gb.run_until(lambda: "PRESS START" in gb.screen.text())
    gb.step(1)
    yield gb.screenshot()

    start_game(gb, 6)
    yield best_view_of_a_walk(gb)

    place_ghosts(gb, [])
    pause(gb)
    gb.run_until(lambda: any(sprite.slot == 0 for sprite in gb.screen.sprites))
    yield gb.screenshot()
    resume(gb)

    arrange(gb, BESIDE_A_GHOST)
    wait_until_shown(gb, Scene.DEATH)
    gb.run_until(lambda: "RETRY" in gb.screen.text())
    gb.step(1)
    yield gb.screenshot()

    gb.press("start")
    wait_for(gb, Scene.PLAYING)
    clear_level(gb)
    wait_until_shown(gb, Scene.DESCENT)
    yield gb.screenshot()

    wait_for(gb, Scene.PLAYING)
    gb.vars.level = 8
    clear_level(gb)
    wait_until_shown(gb, Scene.FINALE)
    yield gb.screenshot()


def film(rom):
    frames = []
    with GameBoy(rom, "cgb", render=True) as gb:
        wait_until_shown(gb, Scene.TITLE)
        gb.on_frame(lambda: frames.append(gb.screenshot()))
        start_game(gb, 3, delay=60)
        Bot(gb).play_until(lambda: len(frames) >= GIF_FRAMES, GIF_FRAMES)
    return frames


def main():
    rom = built_rom("deeper")
    for model, name in (("dmg", "dmg"), ("cgb", "color")):
        with GameBoy(rom, model, render=True) as gb:
            save_sheet(f"deeper-{name}.png", list(screens(gb)), columns=3)
    save_gif("deeper.gif", film(rom))


if __name__ == "__main__":
    main()
