"""Random numbers, strings, BCD, decompression, and the list of what is left to full GBDK."""

import random
import re

import pytest

from gbforge.errors import ForgeError
from gbforge.resources import rom_source
from tests.runtime.rig import BUFFER, SECOND_BUFFER
from tests.support import build_game


def states(seed, count):
    return [seed := (seed * 17 + 0x5C93) % 65536 for _ in range(count)]


def test_rand_has_gbdks_sequence(probe):
    probe.initrand(0xACE1)
    *first, last = states(0xACE1, 9)
    assert [probe.rand() for _ in first] == [state >> 8 for state in first]
    assert probe.randw().to_bytes(2, "little") == last.to_bytes(2, "big")


def test_arand_has_gbdks_sequence(probe):
    probe.initarand(99)
    history = [state >> 8 for state in states(99, 55)]
    for step in range(1, 70):
        history[-step % 55] = (history[-step % 55] + history[(24 - step) % 55]) % 256
        assert probe.arand() == history[-step % 55]


@pytest.mark.parametrize("size", [0, 1, 2, 3, 4, 7, 256, 1024, 1027])
def test_memset(probe, size):
    probe.write(BUFFER, [1] * (size + 2))
    assert probe.memset(BUFFER + 1, 0x17F, size) == BUFFER + 1
    assert probe.read(BUFFER, size + 2) == bytes([1, *[0x7F] * size, 1])


def test_numbers_as_text(probe):
    for value in (0, 7, 9, 10, 99, 100, 999, 1000, 9999, 10000, 20304, -1, -256, 32767, -32768):
        assert probe.text(probe.itoa(value, BUFFER, 10)) == str(value)
        assert probe.text(probe.uitoa(value, BUFFER, 10)) == str(value % 65536)
    for value in (0, 10, 1_000_000_007, -123456789, 2**31 - 1, -(2**31)):
        probe.ltoa(value, value >> 16, BUFFER)
        assert probe.text(BUFFER) == str(value)
    assert probe.text(probe.uitoa(255, BUFFER, 16)) == "255"


def test_strings(probe):
    for text in ("", "a", "ab", "drawer!"):
        probe.write(BUFFER, text.encode() + b"\0")
        assert probe.strlen(BUFFER) == len(text)
        assert probe.text(probe.reverse(BUFFER)) == text[::-1]
    a, c = probe.write(BUFFER, b"xa\0"), probe.write(SECOND_BUFFER, b"xc\0")
    assert [probe.strcmp(*pair) for pair in [(a, c), (a, a), (c, a)]] == [0xFFFF, 0, 1]


def test_the_heap_holds_2_kib(probe):
    assert [bool(probe.malloc(900)) for _ in range(3)] == [True, True, False]


def test_bcd(probe):
    def digits():
        assert probe.bcd2text(BUFFER, ord("0"), BUFFER + 16) == 8
        return probe.text(BUFFER + 16)

    rng, total = random.Random(4), 65535
    probe.uint2bcd(total, BUFFER)
    for sign in (1, -1, -1, -1, -1, -1, -1, 1, 1, 1):
        assert digits() == f"{total:08}"
        value = rng.randrange(65536)
        probe.uint2bcd(value, SECOND_BUFFER)
        (probe.bcd_add if sign > 0 else probe.bcd_sub)(BUFFER, SECOND_BUFFER)
        total = (total + sign * value) % 10**8


def test_gb_decompress(probe):
    stream = [0xC2, *b"abc", 0x3F, *b"-", 0x41, *b"xy", 0x84, 0xFE, 0xFF, 0x82, 0xB4, 0xFF, 0]
    size = probe.gb_decompress(probe.write(BUFFER, stream), SECOND_BUFFER)
    assert probe.read(SECOND_BUFFER, size) == b"abc" + b"-" * 64 + b"xyxy" + b"xyxyx" + b"abc"


@pytest.mark.parametrize("piece", [1, 3, 4, 46])
def test_rle_resumes_inside_a_run(probe, piece):
    expected = b"abc" + b"-" * 40 + b"dee"
    probe.rle_init(probe.write(BUFFER, [3, *b"abc", 256 - 40, *b"-", 1, *b"d", 254, *b"e", 0]))
    results = [probe.rle_decompress(SECOND_BUFFER + at, piece) for at in range(0, 47, piece)]
    assert probe.read(SECOND_BUFFER, 46) == expected
    assert results == [1] * (46 // piece) + [0]


def test_every_declared_function_is_defined_or_left_to_gbdk():
    def contents(*patterns):
        paths = [path for pattern in patterns for path in rom_source("runtime").rglob(pattern)]
        return "\n".join(path.read_text() for path in paths)

    prototypes = contents("include/gb*/**/*.h", "rand.h", "stdio.h", "time.h")
    declared = set(re.findall(r"^(?!typedef)\w[\w *]*[ *](\w+)\([^{;]*;", prototypes, re.M))
    defined = {
        *re.findall(r"^_(\w+)::", contents("*.s"), re.M),
        *re.findall(r"^\w[\w *]*?(\w+)\(.*\{$", contents("*.c"), re.M),
    }
    assert declared - defined == {"getchar", "gets"}


@pytest.mark.parametrize(
    ("header", "name"),
    [("gb/drawing.h", "gb/drawing.h"), ("stdio.h", "getchar")],
)
def test_what_only_gbdk_has_gives_one_message(tmp_path, header, name):
    main = f"#include <{header}>\nvoid main(void) {{ getchar(); }}\n"
    with pytest.raises(ForgeError, match=f"only full GBDK has {name}"):
        build_game(tmp_path, {"src/main.c": main}, backend="sdcc")
