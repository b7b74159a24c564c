"""Tiles, maps and raw VRAM, against a model of what GBDK's calls do."""

import random

import pytest

from tests.runtime.rig import BUFFER, LCDC, SECOND_BUFFER

VRAM, VRAM_BYTES = 0x8000, 0x2000
BG_AT_9C00, TILES_AT_8000, WINDOW_AT_9C00, LCD_ON = 0x08, 0x10, 0x40, 0x80


class Video:
    """Random VRAM, and a copy in which a test makes the changes that it expects."""

    def __init__(self, probe, lcd_on):
        self.probe, self.lcd_on, self.random = probe, lcd_on, random.Random(7)
        probe.display_off()
        self.expected = bytearray(VRAM) + self.random.randbytes(VRAM_BYTES)
        probe.write(VRAM, self.expected[VRAM:])
        self.data = self.random.randbytes(0x1000 - 0x100)
        probe.write(BUFFER, self.data)

    def shuffle_lcdc(self):
        self.set_lcdc(self.random.randrange(128))

    def set_lcdc(self, flags):
        self.lcdc = flags | LCD_ON * self.lcd_on
        self.probe.write(LCDC, [self.lcdc])
        self.probe.gb.step(1)  # PyBoy starts its LCD late after a write from outside.

    def tile(self, layer, number):
        signed = layer != "sprite" and not self.lcdc & TILES_AT_8000
        return 0x8800 + 16 * ((number + 128) % 256) if signed else 0x8000 + 16 * number

    def cell(self, layer, x, y):
        high = self.lcdc & (BG_AT_9C00 if layer == "bkg" else WINDOW_AT_9C00)
        return (0x9C00 if high else 0x9800) + y % 32 * 32 + x % 32

    def rectangles(self):
        """Each with a new LCDC, as (x, y, w, h)."""
        edges = [(0, 0, 20, 18), (0, 0, 32, 32), (31, 31, 1, 1), (31, 31, 2, 2), (12, 7, 20, 2)]
        others = [[self.random.randint(1, top) for top in (31, 31, 32, 20)] for _ in range(6)]
        for rectangle in [*edges, (5, 3, 70, 2), (9, 20, 1, 40), *others]:
            self.shuffle_lcdc()
            yield rectangle

    def cells(self, layer, x, y, w, h):
        return [self.cell(layer, x + i, y + j) for j in range(h) for i in range(w)]

    def expect(self, addresses, values):
        for address, value in zip(addresses, values, strict=False):
            self.expected[address] = value % 256

    def expect_tiles(self, layer, first, data):
        addresses = [self.tile(layer, first + i // 16) + i % 16 for i in range(len(data))]
        self.expect(addresses, data)

    def check(self):
        assert self.probe.read(VRAM, VRAM_BYTES) == self.expected[VRAM:]


@pytest.fixture(params=[False, True], ids=["lcd_off", "lcd_on"])
def video(probe, request):
    return Video(probe, request.param)


@pytest.mark.parametrize("layer", ["bkg", "win", "sprite"])
def test_tiles_follow_the_addressing_mode(probe, video, layer):
    for first, count in [(0, 1), (15, 2), (120, 20), (128, 3), (255, 1), (3, 200), (127, 2)]:
        video.shuffle_lcdc()
        getattr(probe, f"set_{layer}_data")(first, count, BUFFER)
        video.expect_tiles(layer, first, video.data[: 16 * count])
        video.check()


def test_a_count_of_zero_is_256_tiles(probe, video):
    video.shuffle_lcdc()
    probe.set_tile_data(0, 0, BUFFER - 0x100, 0x80)
    video.expect_tiles("sprite", 0, probe.read(BUFFER - 0x100, 0x100) + video.data)
    video.check()


@pytest.mark.parametrize("layer", ["bkg", "sprite"])
def test_tiles_read_back(probe, video, layer):
    for first in (0, 100, 126, 127, 250):
        video.shuffle_lcdc()
        getattr(probe, f"get_{layer}_data")(first, 4, BUFFER)
        starts = [video.tile(layer, first + i) for i in range(4)]
        assert probe.read(BUFFER, 64) == b"".join(video.expected[s : s + 16] for s in starts)


@pytest.mark.parametrize("layer", ["bkg", "sprite"])
def test_1bpp_tiles_take_the_chosen_colours(probe, video, layer):
    for ink, paper in [(3, 0), (1, 2), (2, 3), (0, 1)]:
        video.shuffle_lcdc()
        if (ink, paper) != (3, 0):
            probe.set_1bpp_colors(ink, paper)
        getattr(probe, f"set_{layer}_1bpp_data")(126, 4, BUFFER)
        planes = [
            row * (ink >> plane & 1) | (255 - row) * (paper >> plane & 1)
            for row in video.data[:32]
            for plane in (0, 1)
        ]
        video.expect_tiles(layer, 126, planes)
        video.check()


@pytest.mark.parametrize("layer", ["bkg", "win"])
def test_rectangles_wrap_round_the_map(probe, video, layer):
    for rectangle in video.rectangles():
        cells = video.cells(layer, *rectangle)
        getattr(probe, f"set_{layer}_tiles")(*rectangle, BUFFER)
        video.expect(cells, video.data)
        video.check()
        getattr(probe, f"get_{layer}_tiles")(*rectangle, SECOND_BUFFER)
        assert probe.read(SECOND_BUFFER, len(cells)) == bytes(video.expected[c] for c in cells)
        getattr(probe, f"fill_{layer}_rect")(*rectangle, rectangle[2])
        video.expect(cells, [rectangle[2]] * len(cells))
        video.check()


def test_based_tiles_and_maps_given_by_address(probe, video):
    for rectangle in video.rectangles():
        cells = video.cells("bkg", *rectangle)
        probe.set_bkg_based_tiles(*rectangle, BUFFER, 200)
        video.expect(cells, [tile + 200 for tile in video.data])
        video.check()
        cells = video.cells("win", *rectangle)
        probe.set_tiles(*rectangle, video.cell("win", 0, 0), BUFFER)
        video.expect(cells, video.data)
        video.check()
        probe.get_tiles(*rectangle, video.cell("win", 0, 0), SECOND_BUFFER)
        assert probe.read(SECOND_BUFFER, len(cells)) == bytes(video.expected[c] for c in cells)


@pytest.mark.parametrize(("layer", "base"), [("bkg", 0), ("win", 0), ("bkg", 9)])
def test_submaps_copy_from_a_larger_map(probe, video, layer, base):
    blocks = [(0, 0, 20, 18, 20), (50, 30, 21, 5, 80)]
    for x, y, w, h, width in [*blocks, (199, 1, 1, 17, 200), (33, 25, 1, 19, 60)]:
        video.shuffle_lcdc()
        if base:
            probe.set_bkg_based_submap(x, y, w, h, BUFFER, width, base)
        else:
            getattr(probe, f"set_{layer}_submap")(x, y, w, h, BUFFER, width)
        tiles = [video.data[(y + j) * width + x + i] + base for j in range(h) for i in range(w)]
        video.expect(video.cells(layer, x, y, w, h), tiles)
        video.check()


@pytest.mark.parametrize("layer", ["bkg", "win"])
def test_single_cells_and_whole_maps(probe, video, layer):
    for x, y, tile, _ in video.rectangles():
        cell = video.cell(layer, x, y)
        assert getattr(probe, f"get_{layer}_xy_addr")(x, y) == cell
        assert getattr(probe, f"get_{layer}_tile_xy")(x, y) == video.expected[cell]
        assert getattr(probe, f"set_{layer}_tile_xy")(x + 32, y + 64, tile) == cell
        video.expect([cell], [tile])
    video.check()
    getattr(probe, f"init_{layer}")(77)
    video.expect(video.cells(layer, 0, 0, 32, 32), [77] * 1024)
    video.check()


@pytest.mark.parametrize("size", [1, 7, 8, 9, 255, 256, 2048, 2061])
def test_raw_copies_and_fills(probe, video, size):
    video.shuffle_lcdc()
    probe.set_data(0x80FD, BUFFER, size)
    video.expect(range(0x80FD, 0x80FD + size), video.data)
    probe.vmemset(0x91FF, 0xA5, size)
    video.expect(range(0x91FF, 0x91FF + size), [0xA5] * size)
    probe.set_vram_byte(0x9FFF, size)
    video.expect([0x9FFF], [size])
    video.check()
    probe.get_data(BUFFER, 0x8003, size)
    assert probe.read(BUFFER, size + 1) == video.expected[0x8003:][:size] + video.data[size:][:1]
    assert probe.get_vram_byte(0x9FFF) == size % 256


def test_compressed_tiles_copy_back_across_the_wrap(probe, video):
    literal = video.data[:24]
    stream = [0xC0 + 23, *literal, 0x80 + 23, 0xE8, 0xFF, 0x40 + 3, 1, 2, 7, 9, 0]
    probe.write(BUFFER, stream)
    for layer, addressing in [("bkg", 0), ("sprite", 0), ("bkg", TILES_AT_8000)]:
        video.set_lcdc(addressing)
        getattr(probe, f"gb_decompress_{layer}_data")(127, BUFFER)
        video.expect_tiles(layer, 127, [*literal * 2, *[1, 2] * 4, *[9] * 8])
        video.check()
