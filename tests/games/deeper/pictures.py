"""Writes the pictures of docs/deeper.md from the ROM: python -m tests.games.deeper.pictures"""

import random

import numpy as np
from PIL import Image

from gbforge.testing import GameBoy
from tests.games.deeper.bot import Bot
from tests.games.deeper.driver import (
    BESIDE_A_GHOST,
    Scene,
    arrange,
    built_rom,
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
from tests.support import ROOT

IMAGES = ROOT / "docs" / "images"
GAP = 4
GIF_FRAMES = 720
FRAMES_A_GIF_PICTURE = 3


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


def enlarged(image):
    return image.resize((2 * image.width, 2 * image.height), Image.Resampling.NEAREST)


def write_sheet(rom, model, name):
    sheet = Image.new("RGB", (3 * (160 + GAP) - GAP, 2 * (144 + GAP) - GAP), "#808080")
    with GameBoy(rom, model, render=True) as gb:
        for index, screen in enumerate(screens(gb)):
            sheet.paste(screen, (index % 3 * (160 + GAP), index // 3 * (144 + GAP)))
    enlarged(sheet).quantize().save(IMAGES / name, optimize=True)


def write_gif(rom):
    pictures = []
    with GameBoy(rom, "cgb", render=True) as gb:
        wait_until_shown(gb, Scene.TITLE)
        gb.on_frame(lambda: pictures.append(gb.screenshot()))
        start_game(gb, 3, delay=60)
        Bot(gb).play_until(lambda: len(pictures) >= GIF_FRAMES, GIF_FRAMES)
    first, *rest = map(enlarged, pictures[::FRAMES_A_GIF_PICTURE])
    milliseconds = 1000 * FRAMES_A_GIF_PICTURE // 60
    first.save(
        IMAGES / "deeper.gif", save_all=True, append_images=rest, duration=milliseconds, loop=0
    )


def main():
    IMAGES.mkdir(exist_ok=True)
    rom = built_rom()
    write_sheet(rom, "dmg", "deeper-dmg.png")
    write_sheet(rom, "cgb", "deeper-color.png")
    write_gif(rom)


if __name__ == "__main__":
    main()
