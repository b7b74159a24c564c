import random
from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from gbforge.assets.graphics.packing import pack


def fits(mask):
    return mask.bit_count() <= 4


def mask_of(colors):
    return sum(1 << color for color in colors)


def splits_into(sets, count):
    for homes in product(range(count), repeat=len(sets) - 1):
        palettes = [0] * count
        for one, home in zip(sets, (0, *homes), strict=True):
            palettes[home] |= one
        if all(map(fits, palettes)):
            return True
    return False


@given(st.lists(st.sets(st.integers(0, 7), min_size=1, max_size=4), min_size=1, max_size=6))
def test_no_packing_has_fewer_palettes(color_sets):
    sets = list(map(mask_of, color_sets))
    palettes = pack(sets, fits)
    assert all(map(fits, palettes))
    assert all(any(one & ~palette == 0 for palette in palettes) for one in sets)
    assert len(palettes) == 1 or not splits_into(sets, len(palettes) - 1)


def test_eight_palettes_are_recovered_from_tiles_that_use_parts_of_them():
    for seed in range(20):
        chance = random.Random(seed)
        hidden = [chance.sample(range(chance.choice([12, 20, 32])), 4) for _ in range(8)]
        sets = [mask_of(chance.sample(one, chance.randint(2, 2 + seed % 2))) for one in hidden * 6]
        assert 0 < len(pack(sets, fits)) <= 8
