"""Converted art in real ROMs, compared with the screen."""

import numpy as np
import pytest
from PIL import Image

from gbforge.assets.graphics import make_map, make_sprite, preview, standalone
from gbforge.assets.zx0 import encode
from gbforge.cli import main
from gbforge.testing import GameBoy
from tests.assets.graphics.art import BLACK, CLEAR, GREYS, WHITE, noise, paint, rgb555, save
from tests.assets.tiled.maps import tmx
from tests.support import BACKENDS, build_game

PALETTES = [GREYS, [WHITE, "#f0a040", "#a02020", BLACK], ["#d0ffd0", "#60c060", "#2060a0", BLACK]]
A, B = noise(2, height=16)
HERO = np.hstack(
    [
        paint(np.hstack([A, A[:, ::-1]]), [CLEAR, WHITE, "#ff8000", BLACK]),
        paint(np.hstack([0 * A, B[::-1]]), [CLEAR, "#ffff00", "#00a0ff", "#000080"]),
        paint(B, [CLEAR, WHITE, "#ff8000", BLACK]),
    ]
)
HERO_X, HERO_Y = 50, 60

SHOW = """
#include <gbdk/platform.h>
#include <engine/zx0.h>
#include "assets/screen.h"
#include "assets/level.h"
#include "hero.h"

uint8_t stream[1200], unpacked[1200];
int16_t coin_x, coin_worth, solid;
const char *coin_says;

void main(void) {
    SHOW_BKG;
    SHOW_SPRITES;
    SPRITES_8x16;
    DISPLAY_ON;
    zx0_set_bkg_data(screen_TILE_ORIGIN, screen_tiles);
    zx0_decompress(screen_map, unpacked);
    set_bkg_tiles(0, 0, screen_COLUMNS, screen_ROWS, unpacked);
    if (_cpu == CGB_TYPE) {
        set_bkg_palette(screen_PALETTE_ORIGIN, screen_PALETTE_COUNT, screen_palettes);
        set_sprite_palette(hero_PALETTE_ORIGIN, hero_PALETTE_COUNT, hero_palettes);
        zx0_decompress(screen_map_attributes, unpacked);
        VBK_REG = 1;
        set_bkg_tiles(0, 0, screen_COLUMNS, screen_ROWS, unpacked);
#ifdef screen_BANK1_TILE_COUNT
        zx0_set_bkg_data(screen_TILE_ORIGIN, screen_bank1_tiles);
#endif
        VBK_REG = 0;
    }
    OBP0_REG = hero_DMG_PALETTE;
    set_sprite_data(hero_TILE_ORIGIN, hero_TILE_COUNT, hero_tiles);
    move_metasprite_ex(hero_metasprites[0], hero_TILE_ORIGIN, hero_PALETTE_ORIGIN, 0,
                       8 + HERO_X + hero_PIVOT_X, 16 + HERO_Y + hero_PIVOT_Y);
    if (level_things_objects[1].kind == level_KIND_coin) coin_x = level_things_objects[1].x;
    coin_worth = level_things_worth_values[1];
    coin_says = level_things_says_values[1];
    solid = level_collision_cells[1];
    for (;;) vsync();
}
"""
MANIFEST = """
cartridge.color = "{color}"
build.defines = {{ HERO_X = {x}, HERO_Y = {y} }}
maps.screen = {{ file = "screen.png", compress = true, base = 100 }}
maps.level = {{ file = "level.tmx" }}
"""


def screenful(count):
    """`count` tiles in three palettes. They repeat parts of each other, for ZX0 to find."""
    chance = np.random.default_rng(count)
    halves = noise(40, height=4)
    tiles = [np.vstack([halves[at % 40], halves[at // 40]]) for at in range(count)]
    cells = [*tiles, *(tiles[at % 9][::-1, :: at % 2 * 2 - 1] for at in range(360 - count))]
    cells = [paint(cell, PALETTES[chance.integers(3)]) for cell in cells]
    return np.vstack([np.hstack(cells[row : row + 20]) for row in range(0, 360, 20)])


def build(folder, screen, color, backend):
    """The map comes through game.toml, and the sprite as plain C from `gbforge gfx`."""
    flags = ["--as=sprites", "--tall", "--cgb", "--dmg", "--base=4", "--palette-base=2"]
    hero = save(folder / "hero.png", HERO)
    assert main(["gfx", str(hero), *flags, "--out", str(folder / "src")]) == 0
    files = {
        "src/main.c": SHOW,
        "screen.png": Image.fromarray(screen),
        "level.tmx": tmx(),
        "set.png": Image.fromarray(paint(np.hstack(noise(3)))),
    }
    return build_game(folder, files, MANIFEST.format(color=color, x=HERO_X, y=HERO_Y), backend)


def with_hero(screen, hero):
    image = Image.fromarray(np.array(screen))
    image.alpha_composite(Image.fromarray(np.array(hero)), (HERO_X, HERO_Y))
    return np.asarray(image)


def started(rom, model):
    gb = GameBoy(rom, model)
    gb.run_until(lambda: gb.vars.solid == 1)
    gb.step(3)
    return gb


@pytest.fixture(scope="module", params=BACKENDS)
def rom(request, tmp_path_factory):
    return build(tmp_path_factory.mktemp("art"), screenful(120), "both", request.param)


def test_color_shows_the_pngs(rom):
    with started(rom, "cgb") as gb:
        assert (rgb555(gb.pixels) == rgb555(with_hero(screenful(120), HERO))).all()


def test_dmg_shows_the_previews(rom):
    both = standalone(color=True, dmg=True)
    screen = preview(make_map("a", screenful(120), both), "dmg")
    expected = with_hero(screen, preview(make_sprite("a", HERO, both, tall=True), "dmg"))
    with started(rom, "dmg") as gb:
        shades = [np.unique(a[..., 1], return_inverse=True)[1] for a in (gb.pixels, expected)]
    assert np.array_equal(*shades)


def test_flips_and_the_second_bank_show_the_png(tmp_path):
    with started(build(tmp_path, screenful(280), "only", "sdcc"), "cgb") as gb:
        assert (rgb555(gb.pixels) == rgb555(with_hero(screenful(280), HERO))).all()
        assert {flags & 0x68 for flags in gb.memory[1, 0x9800:0x9A40]} >= {0x08, 0x40, 0x60}


def test_tileds_tables_reach_the_game(rom):
    with started(rom, "dmg") as gb:
        assert (gb.vars.coin_x, gb.vars.coin_worth) == (9, 300)
        assert gb.memory.read(int(gb.vars.coin_says), 7) == b'"*/ hi\0'


def compressible(seed):
    chance = np.random.default_rng(seed)
    data = chance.bytes(int(chance.choice([1, 256, 300])))
    while len(data) < 1024:
        length = int(chance.choice([1, 2, 3, 17, 256, 257]))
        piece = data[chance.integers(len(data)) :][:length]
        data += (piece * length)[:length] + chance.bytes(int(chance.integers(3)))
    return data[:1024]


@pytest.mark.parametrize("seed", range(6))
def test_zx0_round_trips_to_ram_and_to_vram(rom, seed):
    data = compressible(seed)
    with started(rom, "dmg") as gb:
        stream, unpacked = gb.address_of("stream") & 0xFFFF, gb.address_of("unpacked") & 0xFFFF
        gb.memory.write(stream, encode(data))
        for destination in (unpacked, 0x9C00, 0x8000):
            assert gb.call("zx0_decompress", stream, destination) == destination + len(data)
            assert gb.memory.read(destination, len(data)) == data
        gb.call("zx0_set_sprite_data", 100 + seed, stream)
        assert gb.memory.read(0x8000 + 16 * (100 + seed), len(data)) == data
        gb.call("zx0_set_bkg_data", 110, stream)
        assert gb.memory[0x96E0:0x9800] + gb.memory.read(0x8800, len(data) - 0x120) == data
        gb.call("zx0_set_bkg_data", 192, stream)
        assert gb.memory[0x8C00:0x9000] == data
