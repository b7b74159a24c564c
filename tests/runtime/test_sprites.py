import random

import pytest

from tests.runtime.rig import BUFFER, LCDC

SHADOW_OAM, OAM, OAM_BYTES = 0xC000, 0xFE00, 160
END = 0x80


def draw(oam, items, tile, prop, first, x, y, flips, height):
    x_sign, y_sign = -1 if flips & 0x20 else 1, -1 if flips & 0x40 else 1
    x, y = x - 8 * (x_sign < 0), y - height * (y_sign < 0)
    shown = items[: max(0, 40 - first)]
    for slot, (dy, dx, own_tile, own_prop) in enumerate(shown, first):
        x, y = x + x_sign * dx, y + y_sign * dy
        entry = (y, x, tile + own_tile, (prop + own_prop) ^ flips)
        oam[4 * slot : 4 * slot + 4] = [value % 256 for value in entry]
    return len(shown)


def random_items(rng, count):
    return [(rng.randrange(-127, 128) % 256, *rng.randbytes(3)) for _ in range(count)]


def put_metasprite(probe, items):
    return probe.write(BUFFER, [byte for item in items for byte in item] + [END])


@pytest.mark.parametrize(
    ("suffix", "flips", "takes_prop"),
    [
        ("", 0, False),
        ("_ex", 0, True),
        ("_flipx", 0x20, True),
        ("_flipy", 0x40, True),
        ("_flipxy", 0x60, True),
        ("_vflip", 0x20, False),
    ],
)
def test_metasprites_stop_at_the_last_sprite(probe, suffix, flips, takes_prop):
    rng, oam = random.Random(suffix), bytearray(OAM_BYTES)
    for first, count in [(0, 4), (0, 0), (7, 1), (0, 45), (38, 4), (39, 1), (40, 2), (200, 2)] * 2:
        items, (tile, prop, x, y) = random_items(rng, count), rng.randbytes(4)
        height = rng.choice([8, 16])
        probe.write(LCDC, [0x84 if height == 16 else 0x80])
        bases = (tile, prop) if takes_prop else (tile,)
        call = getattr(probe, f"move_metasprite{suffix}")
        used = call(put_metasprite(probe, items), *bases, first, x, y)
        assert used == draw(oam, items, tile, prop * takes_prop, first, x, y, flips, height)
        assert probe.read(SHADOW_OAM, OAM_BYTES) == oam


@pytest.mark.parametrize(
    ("first", "count"), [(0, 40), (3, 1), (5, 2), (9, 7), (1, 4), (2, 5), (4, 0), (40, 3)]
)
def test_hiding_zeroes_only_y(probe, first, count):
    expected = bytearray([9] * OAM_BYTES)
    for slot in range(first, min(40, first + count)):
        expected[4 * slot] = 0
    probe.write(SHADOW_OAM, [9] * OAM_BYTES)
    probe.hide_sprites_range(first, first + count)
    assert probe.read(SHADOW_OAM, OAM_BYTES) == expected
    probe.write(SHADOW_OAM, [9] * OAM_BYTES)
    probe.hide_metasprite(put_metasprite(probe, random_items(random.Random(1), count)), first)
    assert probe.read(SHADOW_OAM, OAM_BYTES) == expected


def test_sprites_reach_oam_at_vblank_or_on_request(probe):
    probe.move_sprite(39, 50, 60)
    probe.scroll_sprite(39, -3, 4)
    probe.set_sprite_tile(39, 8)
    probe.set_sprite_prop(39, 0x20)
    probe.gb.step(2)
    probe.display_off()
    assert probe.read(OAM, OAM_BYTES) == bytes(156) + bytes([64, 47, 8, 0x20])
    probe.move_sprite(0, 1, 2)
    assert probe.read(OAM, 2) == bytes(2)
    probe.refresh_OAM()
    assert probe.read(OAM, 2) == bytes([2, 1])
