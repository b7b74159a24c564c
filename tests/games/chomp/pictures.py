"""Makes the pictures in docs/images from the ROM."""

import numpy as np
from PIL import Image

from gbforge.pipeline.build import build
from gbforge.testing import GameBoy
from tests.games.chomp import spec
from tests.games.chomp.bot import Bot
from tests.games.chomp.stage import begin, reach_title
from tests.support import ROOT

IMAGES = ROOT / "docs/images"
ZOOM = 2
GAP_PX = 4
FRAMES_A_PICTURE = 3
GIF_SECONDS = 14


def zoomed(image):
    return image.resize((image.width * ZOOM, image.height * ZOOM), Image.Resampling.NEAREST)


def all_out_and_apart(state):
    actors = [state.player, *state.ghosts]
    return (
        all(ghost.state == spec.ROAMING and not ghost.frightened for ghost in state.ghosts)
        and all(a.gap(b) > 16 for n, a in enumerate(actors) for b in actors[:n])
        and all(8 < actor.x < spec.WIDTH - 8 for actor in actors)
    )


def title_and_play(rom, model):
    with GameBoy(rom, model, render=True) as gb:
        reach_title(gb)
        gb.step(110)
        gb.run_until(lambda: "PRESS START" in gb.screen.text())
        title = gb.screenshot()
        begin(gb, 3)
        Bot(gb).play(all_out_and_apart, max_frames=5000)
        gap = np.full((title.height, GAP_PX, 3), 128, np.uint8)
        return zoomed(Image.fromarray(np.hstack([title, gap, gb.screenshot()])))


def film(rom):
    with GameBoy(rom, "cgb", render=True) as gb:
        reach_title(gb)
        begin(gb, 2)
        bot, pictures = Bot(gb), []
        for frame in range(60 * GIF_SECONDS):
            bot.act()
            gb.step(1)
            if frame % FRAMES_A_PICTURE == 0:
                pictures.append(zoomed(gb.screenshot()))
        return pictures


def main():
    rom = build(spec.GAME, ROOT / "build").rom
    IMAGES.mkdir(exist_ok=True)
    for model, name in (("dmg", "dmg"), ("cgb", "color")):
        title_and_play(rom, model).save(IMAGES / f"chomp-{name}.png", optimize=True)
    first, *rest = film(rom)
    milliseconds = 1000 * FRAMES_A_PICTURE // 60
    first.save(
        IMAGES / "chomp.gif", save_all=True, append_images=rest, duration=milliseconds, loop=0
    )


if __name__ == "__main__":
    main()
