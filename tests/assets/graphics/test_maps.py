import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from gbforge.assets.graphics import (
    decode_tiles,
    encode_tiles,
    make_map,
    make_tiles,
    preview,
    read_indices,
    standalone,
)
from gbforge.assets.model import Asset
from tests.assets.graphics.art import (
    BLACK,
    DARK,
    GREYS,
    WHITE,
    drawn,
    indexed,
    noise,
    paint,
    refusal,
    rgb555,
    stripes,
    tile_indices,
)

A, B, C, D = noise(4)


@given(arrays(np.uint8, (3, 8, 8), elements=st.integers(0, 3)))
def test_tiles_round_trip(tiles):
    data = encode_tiles(tiles)
    assert [tile_indices(data, number) for number in range(3)] == tiles.tolist()
    assert (decode_tiles(data) == tiles).all()


@given(st.integers(0, 2**32), st.integers(1, 8), st.booleans())
def test_a_colour_map_round_trips(seed, palette_count, dmg):
    chance = np.random.default_rng(seed)
    colors = chance.integers(0, 6, (16, 3)) * 48
    palettes = colors[chance.integers(0, 16, (palette_count, 4))]
    tiles = noise(4, seed) % chance.integers(1, 5, (4, 1, 1))

    def cell():
        tile = chance.choice(tiles)[:: chance.choice([1, -1]), :: chance.choice([1, -1])]
        return chance.choice(palettes)[tile]

    image = np.vstack([np.hstack([cell() for _ in range(5)]) for _ in range(4)])
    asset = make_map("a", image, standalone(color=True, dmg=dmg))
    assert (drawn(asset) == rgb555(image)).all()
    assert (rgb555(preview(asset)) == rgb555(image)).all()
    assert len(asset.vram.palettes) <= (8 if dmg else palette_count)


@pytest.mark.parametrize(
    ("keys", "order"),
    [
        ({}, [A, B, A, C, C, D, B, D]),
        ({"tall": True}, [A, C, B, D, A, B, C, D]),
        ({"frame": (16, 16)}, [A, B, C, D, A, C, B, D]),
        ({"unique": True}, [A, B, C, D]),
        ({"crop": (8, 8, 16, 8)}, [D, B]),
    ],
)
def test_the_order_of_a_sheets_tiles(dmg, keys, order):
    image = paint(np.block([[A, B, A, C], [C, D, B, D]]))
    asset = make_tiles("a", image, dmg, **keys)
    assert asset.vram.tiles == encode_tiles(order)
    if "unique" not in keys and "crop" not in keys:
        assert (np.asarray(preview(asset)) == image).all()


def test_a_map_keeps_unique_tiles_in_first_seen_order_and_may_pass_32x32(dmg):
    cells = np.arange(40 * 70).reshape(40, 70) % 3
    image = np.array([B, A, C])[cells].swapaxes(1, 2).reshape(320, 560)
    asset = make_map("a", image, dmg)
    assert asset.vram.tiles == encode_tiles([B, A, C])
    assert asset.data.map_bytes(5) == bytes((cells + 5).ravel().tolist())
    by_column = make_map("a", image, dmg, transposed=True).data.map_bytes(0)
    assert by_column == bytes(cells.T.ravel().tolist())


def test_a_background_that_dmg_shows_is_never_flipped(dmg, both, cgb):
    image = np.hstack([A, A[:, ::-1], A[::-1], A[::-1, ::-1]])
    for context in (dmg, both):
        asset = make_map("a", image, context)
        assert (asset.vram.tile_count, asset.data.attributes.tolist()) == (4, [[0] * 4])
    asset = make_map("a", image, cgb)
    assert (asset.vram.tile_count, asset.data.attributes.tolist()) == (1, [[0, 0x20, 0x40, 0x60]])
    assert make_map("a", image, cgb, flip="x").vram.tile_count == 2


def test_only_color_alone_uses_the_second_bank(both, cgb):
    image = paint(np.hstack(noise(300)))
    asset = make_map("a", image, cgb, base=16)
    assert (asset.vram.tile_count, asset.vram.bank1_tile_count) == (240, 60)
    assert (drawn(asset) == rgb555(image)).all()
    assert (rgb555(preview(asset)) == rgb555(image)).all()
    assert "needs 300 tiles and the limit is 256" in refusal(make_map, "a", image, both)
    assert "the limit is 200 in two VRAM banks" in refusal(make_map, "a", image, cgb, max_tiles=100)


def test_the_tile_limit_counts_the_base(dmg):
    image = np.hstack(noise(10))
    assert max(make_map("a", image, dmg, base=246).data.map_bytes(246)) == 255
    for convert in (make_map, make_tiles):
        message = refusal(convert, "a", image, dmg, base=247)
        assert "needs 10 tiles and the limit is 9 from tile number 247: 1 too many" in message


def test_too_many_tiles_shows_the_similar_and_the_rare(dmg, tmp_path):
    near = B.copy()
    near[3, 3] ^= 1
    message = refusal(make_map, "a", np.hstack([A, B, A, B, near, C]), dmg, max_tiles=3)
    assert "(outlined in red):\n    (32, 0) and (8, 0) differ in 1 pixel\n" in message
    assert "2 are used only once:\n    (32, 0), (40, 0), " in message
    assert (tmp_path / "a.error.png").exists()


def test_an_odd_size_is_refused_or_padded_on_request(dmg):
    image = stripes([BLACK, DARK])[:5]
    message = refusal(make_tiles, "a", image, dmg)
    assert "the image is 8x5 pixels" in message
    assert "make it 8x8, or set `pad`" in message
    assert make_tiles("a", image, dmg, pad=True).vram.tiles == b"\xaa\xff" * 5 + bytes(6)
    assert read_indices(image, dmg).shape == read_indices(image, dmg, pad=True).shape == (5, 8)
    assert "reaches outside the 8x5 image" in refusal(make_tiles, "a", image, crop=(0, 0, 8, 8))


def test_a_map_follows_its_tile_sets_numbers_and_colour_order(dmg):
    sheet = stripes(GREYS, [BLACK], [WHITE, BLACK])
    tiles = make_tiles("set", sheet, dmg, palettes=[GREYS[::-1]])
    asset = make_map("a", stripes([WHITE, BLACK], [BLACK]), dmg, tileset=tiles)
    assert (asset.vram, asset.tiles_from, asset.data.cells.tolist()) == (None, "set", [[2, 1]])


def test_a_tile_sets_tile_may_be_drawn_in_any_of_its_palettes(cgb):
    palettes = [GREYS, [BLACK, "#ff0000", "#00ff00", WHITE]]
    tiles = make_tiles("set", np.hstack([paint(A), paint(B, palettes[1])]), cgb, palettes=palettes)
    image = np.hstack([paint(A, palettes[1]), paint(B[::-1])])
    asset = make_map("a", image, cgb, tileset=tiles)
    assert (asset.data.cells.tolist(), asset.data.attributes.tolist()) == ([[0, 1]], [[1, 0x40]])


def test_tiles_missing_from_a_tile_set_are_refused_or_added_on_request(dmg):
    tiles = make_tiles("set", paint(np.hstack([A, B])), dmg)
    image = paint(np.hstack([B, C]))
    message = refusal(make_map, "a", image, dmg, tileset=tiles)
    assert "the tile set 'set' lacks 1 tile of this image\n    the tile at (8, 0) " in message
    asset = make_map("a", image, dmg, tileset=tiles, extra_tiles=True)
    assert (asset.vram.tiles, asset.data.cells.tolist()) == (encode_tiles([A, B, C]), [[1, 2]])
    assert "no tile set named 'other'" in refusal(make_map, "a", image, dmg, tileset="other")
    assert "move `base` to" in refusal(make_map, "a", image, dmg, tileset=tiles, base=0)


def test_a_map_reaches_only_the_first_256_tiles_of_a_larger_set(dmg):
    sheet = noise(300)
    tiles = make_tiles("set", sheet, dmg)
    assert make_map("a", sheet[255], dmg, tileset=tiles).data.cells.tolist() == [[255]]
    message = refusal(make_map, "a", np.hstack(sheet[255:257]), dmg, tileset=tiles)
    assert "the tile at (8, 0) is tile 256 of 'set', and tile numbers end at 255" in message


def test_a_copy_of_a_tile_set_keeps_the_palettes_that_the_map_brings(cgb, tmp_path):
    colors = [WHITE, "#ff0000", "#0000ff", BLACK]
    (tmp_path / "own.hex").write_text("\n".join(colors))
    tiles = make_tiles("set", paint(A), cgb)
    image = paint(np.hstack([A, B]), colors)
    asset = make_map("a", image, cgb, tileset=tiles, extra_tiles=True, palette_file="own.hex")
    assert (drawn(asset) == rgb555(image)).all()
    image = indexed(np.hstack([A, B + 4]), [*GREYS, *colors])
    asset = make_map("a", image, cgb, tileset=tiles, extra_tiles=True, order="index")
    assert (drawn(asset) == rgb555(image.convert("RGB"))).all()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: decode_tiles(bytes(17)), "17 bytes"),
        (lambda: encode_tiles(A / 2), "a whole number from 0 to 3"),
        (lambda: encode_tiles([["0"] * 8]), "a whole number from 0 to 3"),
        (lambda: read_indices(np.hstack([A, A]), unique=True), "'unique' does not apply"),
        (lambda: preview(make_tiles("a", A), "gbc"), "choose from cgb, dmg"),
        (lambda: preview(Asset("sine", [0, 1])), "'sine' is not a tiles, map or sprite asset"),
    ],
)
def test_the_python_calls_explain_misuse(call, cause):
    assert cause in refusal(call)
