"""Loading and changing scenes, and the frame loop that shows them."""

import numpy as np
import pytest
from PIL import Image

from gbforge.errors import ForgeError
from gbforge.testing import GameBoy
from gbforge.testing.check import Watch
from tests.engine.game import GREYS, MAP, picture, run_job
from tests.support import build_game

LCDC = 0xFF40
ANY_BYTES = 0x0200

ONE_MAP = '[maps.one]\nfile = "one.png"\n[scenes.only]\nassets = ["one"]'
SHOW_ONE_MAP = """#include <engine/frame.h>
#include <engine/screen.h>
#include "scenes/only.h"
void main(void) {
    frame_init();
    scene_load(&only_scene);
    screen_fill(BKG_AT(0, 0), 20, 18, 9, 1);
    SCREEN_DRAW(BKG_AT(0, 0), one);
    fade_in();
    for (;;) frame_next();
}"""


def brightness(gb):
    return np.asarray(gb.screenshot().convert("L")).astype(int)


def shades(gb):
    """The screen's pixels, numbered from its lightest colour."""
    return np.unique(-brightness(gb), return_inverse=True)[1].reshape(144, 160)


@pytest.mark.parametrize("job", ["PLAIN", "PACKED"])
def test_a_banked_scene_shows_its_picture_without_a_hardware_fault(either, job):
    with Watch(either):
        run_job(either, job)
    assert (shades(either) == picture()).all()
    assert either.vars["_current_bank"] == 1


def test_color_shows_the_palette_of_the_scene(cgb):
    run_job(cgb, "PLAIN")
    colors = {color for _, color in cgb.screenshot().convert("RGB").getcolors()}
    assert colors == {(248, 248, 192), (248, 128, 0), (128, 0, 64), (0, 0, 32)}


@pytest.mark.parametrize("job", ["WORDS", "PACKED"])
def test_a_change_of_scene_darkens_then_brightens_and_misses_no_frame(either, job):
    run_job(either, "PLAIN")
    full = brightness(either).mean()
    either.vars.job = either.vars[job]
    levels = [full]
    with either.meter() as meter:
        while either.vars.job:
            either.step()
            levels.append(brightness(either).mean())
    darkest = levels.index(0)
    assert levels[:darkest] == sorted(levels[:darkest], reverse=True)
    assert levels[darkest:] == sorted(levels[darkest:])
    assert len(set(levels[:darkest])) >= 3
    assert not meter.dropped


def test_a_scene_loads_with_the_lcd_off(dmg):
    dmg.memory[LCDC] &= 0x7F
    run_job(dmg, "PLAIN")
    dmg.memory[LCDC] |= 0x80
    dmg.step(3)
    assert (shades(dmg) == picture()).all()


def test_with_the_lcd_off_tiles_and_maps_load_in_half_the_time_of_gbdks_calls(dmg):
    """set_bkg_data takes 282 M-cycles a tile there, and set_bkg_tiles 35 a byte."""
    dmg.memory[LCDC] &= 0x7F
    dmg.call("scene_load", dmg.address_of("plain_scene"))
    assert dmg.call_cycles < 282 / 2 * (dmg.vars.picture_TILE_COUNT + dmg.vars.hero_TILE_COUNT)
    dmg.call("screen_draw", MAP, 20, 18, ANY_BYTES, 0, 0)
    assert dmg.call_cycles < 35 / 2 * 20 * 18


def test_the_screen_is_black_until_the_first_fade_in(either):
    assert brightness(either).max() == 0


def test_a_scene_sets_the_sprite_size_and_clears_sprites_and_scroll(dmg):
    run_job(dmg, "SHOW_TOGETHER")
    run_job(dmg, "PACKED")
    assert dmg.memory[LCDC] & 4
    assert (dmg.screen.sprites, dmg.screen.scroll) == ([], (0, 0))
    run_job(dmg, "BARE")
    assert not dmg.memory[LCDC] & 4


def test_scroll_sprites_and_queue_show_in_the_same_frame(dmg):
    def shown():
        return dmg.screen.scroll, len(dmg.screen.sprites), dmg.screen.background()[1, 1]

    run_job(dmg, "PLAIN")
    before = shown()
    run_job(dmg, "SHOW_TOGETHER")
    assert shown() == before
    dmg.step()
    assert shown() == ((3, 5), 4, 99)


def test_drawing_a_map_larger_than_the_hardwares_stops_the_build(tmp_path):
    files = {"src/main.c": SHOW_ONE_MAP, "one.png": Image.new("L", (264, 8))}
    with pytest.raises(ForgeError, match="map is over 32x32 tiles"):
        build_game(tmp_path, files, ONE_MAP)


def test_buttons_have_edges_for_one_frame(dmg):
    def after(*buttons):
        dmg.buttons = set(buttons)
        dmg.step()
        return dmg.vars.input_held, dmg.vars.input_pressed, dmg.vars.input_released

    assert after("a") == (0x10, 0x10, 0)
    assert after("a", "left") == (0x12, 0x02, 0)
    assert after("left") == (0x02, 0, 0x10)
    assert after("left") == (0x02, 0, 0)


def test_tiles_past_the_first_vram_bank_load_into_the_second(tmp_path):
    noise = np.random.default_rng(1).integers(0, 4, (144, 160))
    files = {"src/main.c": SHOW_ONE_MAP, "one.png": Image.fromarray(GREYS[noise])}
    manifest = f'[cartridge]\ncolor = "only"\n{ONE_MAP}'
    with GameBoy(build_game(tmp_path, files, manifest), model="cgb") as gb:
        gb.step(60)
        assert gb.vars.one_BANK1_TILE_COUNT > 0
        assert (shades(gb) == noise).all()


def test_a_color_console_gets_no_attributes_from_a_dmg_cartridge(tmp_path):
    files = {"src/main.c": SHOW_ONE_MAP, "one.png": Image.fromarray(GREYS[picture()[:8, :16]])}
    with GameBoy(build_game(tmp_path, files, ONE_MAP), model="cgb") as gb:
        gb.step(10)
        assert not gb.vars.frame_in_color
        assert gb.screen.background()[0, :3].tolist() == [0, 1, 9]
