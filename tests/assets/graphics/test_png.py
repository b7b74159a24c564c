import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from gbforge.assets.graphics import make_tiles, read_indices
from gbforge.assets.graphics.png import read_png
from gbforge.errors import ForgeError
from tests.assets.graphics.art import chunk, noise, png, refusal

SHADES = np.hstack(noise(2))
LEVELS = 3 - SHADES.astype(int)


def saved_as(color_type, depth, interlaced):
    full = 2**depth - 1
    if color_type == 3:
        palette = bytes([85] * 3 + [0] * 3 + [255] * 3 + [170] * 3) + b"\xff\0\0" * (depth > 2)
        return png(np.array([2, 3, 0, 1])[SHADES], 3, depth, interlaced, chunk(b"PLTE", palette))
    planes = [LEVELS * full // 3] * (3 if color_type & 2 else 1)
    alpha = [np.full_like(LEVELS, full)] * bool(color_type & 4)
    return png(np.dstack(planes + alpha), color_type, depth, interlaced)


@pytest.fixture
def file(tmp_path):
    def write(content):
        (tmp_path / "a.png").write_bytes(content)
        return tmp_path / "a.png"

    return write


@pytest.mark.parametrize("interlaced", [False, True])
@pytest.mark.parametrize(
    ("color_type", "depths"),
    [(0, [2, 4, 8, 16]), (2, [8, 16]), (3, [2, 4, 8]), (4, [8, 16]), (6, [8, 16])],
)
def test_the_same_pixels_give_the_same_indices_however_saved(file, color_type, depths, interlaced):
    for depth in depths:
        assert (read_indices(file(saved_as(color_type, depth, interlaced))) == SHADES).all()


@pytest.mark.parametrize("depth", [1, 2, 4, 8])
def test_indices_survive_every_depth(file, depth):
    indices = SHADES % min(4, 2**depth)
    palette = chunk(b"PLTE", bytes(range(0, 240, 20))[: 3 * 2**depth])
    assert (
        read_indices(file(png(indices, 3, depth, extra=palette)), order="index") == indices
    ).all()


@pytest.mark.parametrize("depth", [1, 2, 4, 8, 16])
def test_a_grey_key_holds_at_every_depth(file, depth):
    full = 2**depth - 1
    path = file(png([[full, full - 1]], 0, depth, extra=chunk(b"tRNS", full.to_bytes(2))))
    assert (read_png(path).rgba() >> 24).tolist() == [[0, 255]]


def test_a_16_bit_key_matches_all_16_bits(file):
    pixels = [[[0x1234] * 3, [0x1235] * 3, [0x3434] * 3]]
    path = file(png(pixels, 2, 16, extra=chunk(b"tRNS", b"\x12\x34" * 3)))
    assert read_png(path).rgba().tolist() == [[0, 0xFF121212, 0xFF343434]]


def test_an_image_that_pillow_opened_is_read_exactly_too(file):
    with Image.open(file(saved_as(0, 16, False))) as image:
        assert (read_indices(image) == SHADES).all()
        image.load()
        assert (read_indices(image) == SHADES).all()


def test_chunks_that_do_not_decide_pixels_are_ignored(file):
    extra = chunk(b"gAMA", b"\0\0\0\1") + chunk(b"iCCP", b"not a profile")
    assert (read_indices(file(png(LEVELS, 0, 2, extra=extra) + b"trailing")) == SHADES).all()


def test_pixels_equal_to_the_undecoded_marker_are_fine(file):
    assert (read_png(file(png(np.full((3, 3), 0xA7), 0, 8, True))).rgba() == 0xFFA7A7A7).all()


def other_format(name):
    buffer = io.BytesIO()
    Image.new("RGB", (8, 8)).save(buffer, name)
    return buffer.getvalue()


GOOD = png(LEVELS, 0, 8)
REFUSED = {
    "empty, not a PNG": b"",
    "a JPEG, not a PNG": other_format("JPEG"),
    "a Git LFS pointer": b"version https://git-lfs.github.com/spec/v1\n",
    "text mode": GOOD.replace(b"\r\n", b"\n"),
    "cut short": GOOD[:-20],
    "fails its checksum": GOOD[:50] + bytes([GOOD[50] ^ 1]) + GOOD[51:],
    "animated PNG of 2 frames": png(LEVELS, 0, 8, extra=chunk(b"acTL", b"\0\0\0\2\0\0\0\0")),
    "has index 3 of 3 colours": png(LEVELS, 3, 2, extra=chunk(b"PLTE", bytes(9))),
    "palette is missing": png(LEVELS, 3, 2),
    "(colour type 2, depth 4) is not legal": png(LEVELS, 2, 4),
    "4097x4096 pixels; the limit is 16,777,216": png(LEVELS, 0, 8, size=(4097, 4096)),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_is_refused_with_its_cause(file, cause):
    assert cause in refusal(make_tiles, "a", file(REFUSED[cause]))


@pytest.mark.parametrize("interlaced", [False, True])
@pytest.mark.parametrize(("color_type", "channels"), [(0, 1), (2, 3), (4, 2)])
@pytest.mark.parametrize("depth", [8, 16])
def test_missing_rows_are_refused(file, color_type, channels, depth, interlaced):
    for cut in (1, 1 + 16 * channels * depth // 8):
        content = png(np.dstack([LEVELS] * channels), color_type, depth, interlaced, cut=cut)
        assert "is damaged" in refusal(read_png, file(content))


@given(
    header=st.tuples(st.integers(0, 9), st.integers(0, 9)),
    kind=st.sampled_from([(0, 1), (0, 16), (2, 8), (2, 16), (3, 4), (4, 8), (6, 16), (5, 3)]),
    interlaced=st.booleans(),
    extra=st.lists(st.tuples(st.sampled_from([b"PLTE", b"tRNS", b"IDAT", b"IHDR"]), st.binary())),
)
def test_any_chunks_give_a_picture_or_an_error(tmp_path_factory, header, kind, interlaced, extra):
    path = tmp_path_factory.getbasetemp() / "fuzzed.png"
    chunks = b"".join(chunk(*one) for one in extra)
    path.write_bytes(png(np.zeros((40, 40, 4)), *kind, interlaced, chunks, size=header))
    try:
        shape = read_png(path).rgba().shape
    except ForgeError:
        return
    assert shape == header[::-1]
