import numpy as np

from tests.games.deeper import reference
from tests.games.deeper.bot import Bot
from tests.games.deeper.driver import Scene, read_maze, screen_shades, wait_for, wait_until_shown
from tests.games.deeper.invariants import FloorWatch


def test_a_bot_plays_from_the_title_to_the_finale_and_a_second_game_looks_right(gb_open, rom):
    gb = gb_open(rom)
    bot = Bot(gb)
    bot.minds_ghosts = False
    bot.play_until(lambda: gb.vars.scene == Scene.DEATH, 50_000)
    bot.minds_ghosts = True
    bot.play_until(lambda: gb.vars.scene == Scene.FINALE, 200_000)
    assert bot.escapes == dict.fromkeys(reference.LEVELS, 1)
    assert bot.attempts.total() > 8

    wait_until_shown(gb, Scene.FINALE)
    gb.press("start")
    wait_until_shown(gb, Scene.TITLE)
    gb.press("start")
    wait_for(gb, Scene.PLAYING)
    gb.step(1)
    assert (gb.vars.level, gb.vars.stamina) == (1, 100)
    floor = reference.Floor(read_maze(gb), reference.START, 2)
    expected = floor.view(reference.pixel_position(reference.START)).copy()
    reference.paste(expected, reference.player_picture("right"), 72, 50)
    assert np.array_equal(screen_shades(gb)[: reference.VIEW_HEIGHT], expected)

    watch = FloorWatch(gb)
    gb.on_frame(watch)
    first_ghost_slot = gb.vars.play_ghost_art_OAM
    Bot(gb).play_until(lambda: any(s.slot >= first_ghost_slot for s in gb.screen.sprites), 5000)
    assert watch.frames_compared > 0
