from collections import Counter

import pytest


def draw(gb, seed, count):
    gb.call("random_seed", seed)
    return tuple(gb.call("random_word") for _ in range(count))


def test_a_seed_keeps_its_sequence(dmg):
    """Players share seeds, so the generator may never change."""
    a, b, c, counter, stream = 0, 0x34, 0x12, 1, []
    for _ in range(12 + 16):
        stream.append((a + b + counter) % 256)
        a, b, c = b ^ b >> 2, c * 3 % 256, ((c << 3 | c >> 5) + stream[-1]) % 256
        counter += 1
    assert b"".join(word.to_bytes(2) for word in draw(dmg, 0x1234, 8)) == bytes(stream[12:])


def test_neighbouring_seeds_differ(dmg):
    seeds = [*range(200), *range(256, 65536, 256)]
    assert len({draw(dmg, seed, 2) for seed in seeds}) == len(seeds)


@pytest.mark.parametrize("limit", [1, 3, 6, 129, 0])
def test_numbers_below_a_limit_are_even(dmg, limit):
    dmg.call("random_seed", limit)
    size, draws = limit or 256, 1000
    counts = Counter(dmg.call("random_below", limit) for _ in range(draws))
    assert max(counts) < size
    chi_squared = sum((counts[value] - draws / size) ** 2 for value in range(size)) * size / draws
    assert chi_squared <= size + 4 * (2 * size) ** 0.5
