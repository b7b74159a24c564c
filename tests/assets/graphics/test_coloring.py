import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from gbforge.assets.graphics import make_map, make_sprite, make_tiles, preview, read_indices
from gbforge.assets.graphics.palette_file import read_palette_file
from gbforge.errors import ForgeError
from tests.assets.graphics.art import (
    BLACK,
    CLEAR,
    DARK,
    GREYS,
    LIGHT,
    WHITE,
    drawn,
    indexed,
    paint,
    refusal,
    rgb555,
    save,
    stripes,
    top_row,
)

RED, GREEN, BLUE, PINK = "#ff0000", "#00ff00", "#0000ff", "#ff00ff"
COLUMNS = np.tile(np.arange(8) % 4, (8, 1))


@pytest.mark.parametrize(
    ("colors", "indices"),
    [
        ([BLACK], [3]),
        ([WHITE, BLACK], [0, 3]),
        ([DARK, LIGHT], [2, 1]),
        (["#7f7f7f", "#c3c3c3", WHITE], [2, 1, 0]),
        (["#000000", "#111111", "#222222", "#333333"], [3, 2, 1, 0]),
        (["#071821", "#86c06c", "#e0f8cf"], [3, 1, 0]),
        ([WHITE, CLEAR], [1, 0]),
    ],
)
def test_colours_keep_their_natural_shades(dmg, both, colors, indices):
    for context in (dmg, both):
        assert top_row(make_tiles("a", stripes(colors), context), len(colors)) == indices


def test_the_order_of_a_pngs_palette_matters_only_when_asked_for(dmg):
    image = indexed(COLUMNS, [BLACK, WHITE, DARK, LIGHT, RED])
    assert top_row(make_tiles("a", image, dmg)) == [3, 0, 2, 1]
    assert top_row(make_tiles("a", image, dmg, order="index")) == [0, 1, 2, 3]
    assert "no palette of its own" in refusal(make_tiles, "a", stripes(GREYS), dmg, order="index")


def test_index_order_takes_palettes_in_fours(cgb):
    colors = [*GREYS, RED, GREEN, BLUE, BLACK]
    asset = make_map("a", indexed(np.hstack([COLUMNS + 4, COLUMNS]), colors), cgb, order="index")
    assert (asset.vram.tile_count, asset.data.attributes.tolist()) == (1, [[1, 0]])
    message = refusal(make_map, "a", indexed(COLUMNS + 2, colors), cgb, order="index")
    assert "the pixel at (0, 0) has index 2; its tile also uses another group" in message


def test_declared_palettes_are_kept_with_their_repeats_and_gaps(cgb):
    palettes = [[BLACK, RED, RED, WHITE], [WHITE, "none", BLACK, BLUE]]
    asset = make_tiles("a", stripes([BLUE, BLACK], [RED, WHITE]), cgb, palettes=palettes)
    assert asset.vram.palettes == ((0, 31, 31, 0x7FFF), (0x7FFF, 0x56B5, 0, 0x7C00))
    assert list(asset.data.tile_palettes) == [1, 0]
    assert asset.data.art.indices[:, 0, :2].tolist() == [[3, 2], [1, 3]]


def test_declared_colours_match_at_15_bits_but_never_two_to_one(cgb):
    palettes = [[BLACK, "#f8f8f8"]]
    assert top_row(make_tiles("a", stripes([WHITE, BLACK]), cgb, palettes=palettes), 2) == [1, 0]
    message = refusal(make_tiles, "a", stripes([WHITE, "#fcfcfc"]), cgb, palettes=palettes)
    assert "#fcfcfc is nearly the same as #f8f8f8" in message


def test_recolouring_keeps_the_shades_and_names_the_palettes(both):
    recolor = {"red": [WHITE, RED, BLACK], "blue": [WHITE, BLUE, BLACK]}
    asset = make_sprite("a", stripes([CLEAR, LIGHT, DARK, BLACK]), both, recolor=recolor)
    assert top_row(asset) == [0, 1, 2, 3]
    assert [palette[1:] for palette in asset.vram.palettes] == [
        (0x7FFF, 31, 0),
        (0x7FFF, 0x7C00, 0),
    ]
    assert asset.data.art.palette_names == {"red": 0, "blue": 1}


def test_a_colour_has_one_shade_in_every_palette_when_dmg_shows_it(both, cgb):
    cream, yellow, grey = "#fff0c0", "#ffd000", "#909090"
    image = stripes([WHITE, cream, grey, BLACK], [yellow, grey], [WHITE, BLUE], [cream, BLACK])
    asset = make_map("a", image, both)
    shades = np.asarray(preview(asset, "dmg"))[..., 0]
    colors = rgb555(image)
    assert all(len(set(shades[colors == color])) == 1 for color in np.unique(colors))
    assert shades[0, [0, 1, 2, 3, 8, 17]].tolist() == [255, 170, 85, 0, 170, 0]
    assert (drawn(asset) == colors).all()
    assert len(make_map("a", image, cgb).vram.palettes) == 2


@pytest.mark.parametrize(
    ("first", "keys"),
    [
        (CLEAR, {}),
        ("#12345600", {}),
        ("#65ff00", {}),
        (PINK, {"transparent": "F0F"}),
        (PINK, {"palettes": [[PINK, WHITE, LIGHT, BLACK]]}),
    ],
)
def test_a_sprites_index_0_is_for_transparency_only(dmg, first, keys):
    asset = make_sprite("a", stripes([first, WHITE, LIGHT, BLACK]), dmg, **keys)
    assert top_row(asset) == [0, 1, 2, 3]
    assert asset.data.art.dmg_palette == 0xD0


def test_no_way_of_ordering_leaves_holes_in_a_sprite(dmg):
    assert top_row(make_sprite("a", stripes([WHITE, BLACK]), dmg), 2) == [1, 3]
    message = refusal(make_sprite, "a", stripes([CLEAR, WHITE]), dmg, palettes=[GREYS])
    assert "#ffffff has index 0, which sprites do not show" in message
    image = indexed(COLUMNS, GREYS, transparency=3)
    assert "shows that as transparent" in refusal(make_sprite, "a", image, dmg, order="index")


def test_a_fourth_sprite_colour_is_never_merged(dmg):
    message = refusal(make_sprite, "a", stripes(GREYS), dmg)
    assert "the image has 4 colours; a sprite has 3, because index 0 is always" in message
    assert "name the background colour in `transparent`" in message


def test_gb_studios_key_is_a_colour_where_it_cannot_be_a_key(dmg):
    green = stripes(["#65ff00", BLACK])
    assert top_row(make_sprite("a", green, dmg, transparent="none"), 2) == [1, 3]
    assert top_row(make_sprite("a", stripes(["#65ff00", CLEAR]), dmg), 2) == [1, 0]
    assert top_row(make_tiles("a", green, dmg), 2) == [1, 3]


def test_a_key_that_just_misses_is_reported(dmg):
    message = refusal(make_sprite, "a", stripes(["#f800f8", BLACK]), dmg, transparent=PINK)
    assert "no pixel is #ff00ff, the transparent colour, but some are #f800f8" in message


def test_unpainted_tiles_of_a_background_do_not_cost_a_colour(dmg):
    assert read_indices(stripes(GREYS, [CLEAR]), dmg)[0, 4:12].tolist() == [0, 1, 2, 3, 0, 0, 0, 0]
    message = refusal(make_map, "a", stripes(GREYS, [CLEAR, WHITE]), dmg)
    assert "4 colours and transparency" in message


def test_a_near_duplicate_is_listed_outlined_and_snapped_only_on_request(
    dmg, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    image = stripes(GREYS, GREYS)
    image[5, 10] = 0x55, 0x58, 0x55, 255
    path = save(tmp_path / "title.png", image)
    assert refusal(make_map, "title", path, dmg).splitlines() == [
        "title.png: the image has 5 colours; the limit is 4",
        "    #000000            32 pixels, first at (3, 0)",
        "    #aaaaaa            32 pixels, first at (1, 0)",
        "    #ffffff            32 pixels, first at (0, 0)",
        "    #555555            31 pixels, first at (2, 0)",
        "    #555855              1 pixel, first at (10, 5)",
        "  #555855 is nearly the same as #555555",
        "  see title.error.png (enlarged 16 times)",
        "  fix: set `snap` to 3 to merge near-duplicates, or repaint the rarest colours; "
        "for Game Boy Color palettes, set `color`",
    ]
    with Image.open("title.error.png") as picture:
        assert picture.size == (256, 128)
        assert [picture.getpixel((x, 0)) for x in (0, 128)] == [(255, 255, 255), (255, 0, 64)]
    assert make_map("title", path, dmg, snap=3).vram.tile_count == 1


def test_a_near_duplicate_does_not_take_a_spare_shade(dmg, cgb):
    for context in (dmg, cgb):
        message = refusal(make_map, "a", stripes([WHITE, BLACK], ["#010101"]), context)
        assert "#010101 and #000000 look the same" in message


def test_a_crowded_tile_is_reported_with_its_own_colours(cgb):
    message = refusal(make_map, "a", stripes([PINK, GREEN, BLUE], [*GREYS, RED]), cgb)
    assert message.startswith("the 8x8 tile at (8, 0) has 5 colours; the limit is 4\n")
    assert "#ff0000             8 pixels, first at (12, 0)" in message
    assert PINK not in message


def test_half_transparency_is_refused_with_its_place(dmg):
    message = refusal(make_sprite, "a", stripes([BLACK], [BLACK, "#ff800080"]), dmg)
    assert "the pixel at (9, 0) is half transparent (#ff800080)" in message


@pytest.mark.parametrize(("size", "listed"), [(3, "fullest combinations"), (4, "rarest colours")])
def test_a_ninth_palette_is_refused(cgb, size, listed):
    tiles = [[f"#{tile * 28:02x}{at * 64:02x}00" for at in range(size)] for tile in range(9)]
    message = refusal(make_map, "a", stripes(*tiles), cgb)
    assert f"no way to fit the image's {9 * size} colours into 8 palettes" in message
    assert listed in message


def test_a_photograph_is_refused_briefly(dmg, cgb):
    photograph = np.random.default_rng(0).integers(0, 256, (64, 64, 3))
    for context in (dmg, cgb):
        assert len(refusal(make_map, "a", photograph, context, snap=4).splitlines()) < 24


def test_in_memory_sources_agree(dmg):
    rgba = paint(COLUMNS)
    sources = [COLUMNS, COLUMNS[None], rgba, rgba[..., :3], Image.fromarray(rgba).convert("L")]
    assert {make_tiles("a", source, dmg).vram.tiles for source in sources} == {b"\x55\x33" * 8}


@pytest.mark.parametrize(
    ("source", "keys", "cause"),
    [
        (COLUMNS / 2, {}, "must hold whole numbers from 0 to 31"),
        (np.zeros(8), {}, "is not an image"),
        (COLUMNS, {"tal": True}, "did you mean 'tall'?"),
        (COLUMNS, {"base": 256}, "256 is not a valid base"),
        (COLUMNS, {"palette_file": 3}, "3 is not a valid palette_file"),
        (COLUMNS, {"recolor": [["red"]]}, "'red' is not a colour"),
        (COLUMNS, {"order": "index", "palettes": [GREYS]}, "more than one way"),
    ],
)
def test_misuse_is_explained(dmg, source, keys, cause):
    assert cause in refusal(make_tiles, "a", source, dmg, **keys)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff\r\nFF8000\r\n\r\n#000010 \r\n",
        "GIMP Palette\nName: two\nColumns: 4\n#\n255 128   0\t0 orange\n  0 0 16\n",
        "JASC-PAL\r\n0100\r\n2\r\n255 128 0\r\n0 0 16\r\n",
    ],
)
def test_palette_files(tmp_path, text):
    (tmp_path / "p").write_bytes(text.encode())
    assert read_palette_file(tmp_path / "p") == [[0xFF8000, 0x000010]]


@given(st.sampled_from(["", "GIMP Palette\n", "JASC-PAL\n"]), st.text("0129af# \n\t²;"))
def test_any_palette_text_gives_colours_or_an_error(tmp_path_factory, heading, text):
    path = tmp_path_factory.getbasetemp() / "fuzzed.gpl"
    path.write_text(heading + text)
    try:
        palettes = read_palette_file(path)
    except ForgeError:
        return
    assert all(0 <= (color or 0) < 2**24 for palette in palettes for color in palette)
