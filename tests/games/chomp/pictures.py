"""Makes the pictures in docs/images from the ROM."""

from gbforge.testing import GameBoy
from tests.games.chomp import spec
from tests.games.chomp.bot import Bot
from tests.games.chomp.stage import begin, reach_title
from tests.games.pictures import save_gif, save_sheet
from tests.games.shared import built_rom

GIF_FRAMES = 840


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
        return [title, gb.screenshot()]


def film(rom):
    with GameBoy(rom, "cgb", render=True) as gb:
        reach_title(gb)
        begin(gb, 2)
        bot, frames = Bot(gb), []
        for _ in range(GIF_FRAMES):
            bot.act()
            gb.step(1)
            frames.append(gb.screenshot())
        return frames


def main():
    rom = built_rom("chomp")
    for model, name in (("dmg", "dmg"), ("cgb", "color")):
        save_sheet(f"chomp-{name}.png", title_and_play(rom, model), columns=2)
    save_gif("chomp.gif", film(rom))


if __name__ == "__main__":
    main()
