import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gbforge.assets.graphics import encode_tiles, make_sprite, make_tiles, preview
from gbforge.assets.graphics.data import Animation, Piece
from tests.assets.graphics.art import CLEAR, GREYS, noise, paint, refusal

A, B = noise(2)
NOTHING = np.zeros((8, 8), np.uint8)
COLORS = [CLEAR, *GREYS[1:]]


@given(st.integers(0, 2**32), st.booleans(), st.integers(1, 3))
def test_frames_round_trip(seed, tall, across):
    chance = np.random.default_rng(seed)
    tiles = [A, B, A[::-1], B[:, ::-1], B[::-1], NOTHING, NOTHING]
    image = paint(np.block([list(chance.choice(tiles, across * 3)) for _ in range(4)]), COLORS)
    asset = make_sprite("a", image, frame=(8 * across, 32), tall=tall, pivot=(3, 30))
    assert (np.asarray(preview(asset)) == image).all()


def test_tall_objects_are_top_then_bottom_and_flip_as_a_pair(dmg):
    pair = np.vstack([A, B])
    image = np.hstack([pair, pair[::-1], np.vstack([A[::-1], B[::-1]])])
    asset = make_sprite("a", image, dmg, tall=True, pivot=(0, 0))
    assert asset.vram.tiles == encode_tiles([A, B, A[::-1], B[::-1]])
    assert asset.data.frames == ((Piece(0, 0, 0, 0), Piece(8, 0, 0, 0x40), Piece(16, 0, 2, 0)),)


def test_empty_objects_go_and_blank_frames_keep_their_numbers(dmg):
    image = np.hstack([NOTHING, A, NOTHING, NOTHING, A, A])
    asset = make_sprite("a", image, dmg, frame=(16, 8))
    assert [len(frame) for frame in asset.data.frames] == [1, 0, 2]
    assert asset.data.frames[0] == (Piece(0, -4, 0, 0),)
    assert (asset.vram.tile_count, asset.vram.objects) == (1, 2)
    kept = make_sprite("a", image, dmg, frame=(16, 8), keep_empty=True, keep_duplicates=True)
    assert [piece.tile for frame in kept.data.frames for piece in frame] == list(range(6))


def test_a_sheet_may_be_taller_than_255_pixels(dmg):
    asset = make_sprite("a", np.vstack(noise(40)), dmg, frame=(8, 8))
    assert [frame[0].tile for frame in asset.data.frames] == list(range(40))


def test_the_asset_declares_its_oam_flags(dmg):
    assert make_sprite("a", A, dmg, obp=1, priority=True).data.frames[0][0].flags == 0x90


def test_sprites_share_a_tile_set(dmg):
    tiles = make_tiles("set", np.hstack([A, B]), dmg, layer="sprite")
    asset = make_sprite("a", B[::-1], dmg, tileset=tiles)
    assert (asset.tiles_from, asset.data.frames) == ("set", ((Piece(-4, -4, 1, 0x40),),))
    background = make_tiles("set", A, dmg)
    assert "does not hold 8x8 sprite" in refusal(make_sprite, "a", A, dmg, tileset=background)


def test_animations(dmg):
    animations = {"walk left": {"frames": [1, 0], "ticks": 5}}
    asset = make_sprite("a", np.hstack([A, B]), dmg, frame=(8, 8), animations=animations)
    assert asset.data.animations == {"walk_left": Animation((1, 0), (5, 5))}


@pytest.mark.parametrize(
    ("image", "keys", "cause"),
    [
        (np.hstack([A] * 41), {}, "needs 41 objects; the hardware has 40"),
        (A, {"pivot": (0, 128)}, "is 128 pixels from the pivot"),
        (np.hstack([A] * 3), {"frame": (16, 8)}, "make the image 16x8 or 32x8"),
        (A, {"tall": True}, "not a whole number of 8x16 tiles"),
        (np.vstack([A, B]), {"tall": True, "base": 3}, "odd tile number 3"),
        (np.hstack(noise(257)), {"frame": (8, 8)}, "needs 257 tiles and the limit is 256"),
        (A, {"animations": {"a": {"frames": [1]}}}, "the sheet has frames 0 to 0"),
        (A, {"animations": {"a": {"frames": [0], "ticks": [1, 2]}}}, "and 2 durations"),
    ],
)
def test_what_the_hardware_cannot_draw_is_refused(dmg, image, keys, cause):
    assert cause in refusal(make_sprite, "a", image, dmg, **keys)
