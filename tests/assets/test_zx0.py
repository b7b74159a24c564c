import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from zx0 import zx0_compress

from gbforge.assets import zx0
from tests.assets.graphics.art import refusal

REPETITIVE = st.lists(st.tuples(st.binary(min_size=1, max_size=4), st.integers(1, 6)), min_size=1)


def decompress(stream, version=2):
    source, output, waiting = iter(stream), bytearray(), []

    def bit():
        if not waiting:
            waiting.extend(map(int, f"{next(source):08b}"))
        return waiting.pop(0)

    def number(invert=False):
        value = 1
        while not bit():
            value = value << 1 | bit() ^ invert
        return value

    def copy(length):
        for _ in range(length):
            output.append(output[-offset])

    offset, new_offset = 1, False
    while True:
        if new_offset:
            if (high := number(invert=version == 2)) == 256:
                assert next(source, None) is None
                return bytes(output)
            low = next(source)
            offset = high * 128 - (low >> 1)
            waiting.insert(0, low & 1)
            copy(number() + 1)
        else:
            output.extend(next(source) for _ in range(number()))
            if new_offset := bit():
                continue
            copy(number())
        new_offset = bit()


@given(REPETITIVE)
def test_streams_round_trip_and_are_as_short_as_the_reference_compressors(runs):
    data = b"".join(bytes(byte % 5 for byte in part) * times for part, times in runs)[:150]
    stream, reference = zx0.encode(data), zx0_compress(data, classic=True)[0]
    assert decompress(stream) == decompress(reference, version=1) == data
    assert len(stream) <= len(reference)


def test_data_longer_than_the_window_round_trips():
    chance = np.random.default_rng(0)
    data = chance.bytes(zx0.WINDOW - 400) + bytes(400)
    stream = zx0.encode(data + data[:600])
    assert decompress(stream) == data + data[:600]
    assert len(stream) < len(data)


def test_the_cache_is_used_and_a_damaged_entry_is_not(tmp_path, monkeypatch):
    monkeypatch.setenv("GBFORGE_CACHE", str(tmp_path))
    stream = zx0.compress(b"abcabcabc")
    (entry,) = tmp_path.glob("*/*")
    entry.write_bytes(entry.read_bytes()[:-1])
    assert zx0.compress(b"abcabcabc") == stream
    monkeypatch.delattr(zx0, "encode")
    assert zx0.compress(b"abcabcabc") == stream


def test_more_than_the_address_space_is_refused():
    assert "the limit is 65,536" in refusal(zx0.compress, bytes(65537))
