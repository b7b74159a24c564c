import pytest

from tests.runtime.rig import BUFFER, LCDC, SECOND_BUFFER

IBM, SPECT, ITALIC, MIN = range(4)


def string(probe, text, address=BUFFER):
    return probe.write(address, text.encode() + b"\0")


def tiles(probe, row, count=20):
    return list(probe.read(0x9800 + 32 * row, count))


def line(probe, row):
    return bytes(tile + 32 for tile in tiles(probe, row)).decode().rstrip()


@pytest.mark.parametrize(
    ("pattern", "arguments", "expected"),
    [
        ("%d %d %d", (0, -1, -32768), "0 -1 -32768"),
        ("%u,%u,%u", (65535, 10000, 9), "65535,10000,9"),
        ("%d %d %d", (10, 100, 32767), "10 100 32767"),
        ("%x %X", (0xA, 0xBEEF), "000A BEEF"),
        ("%03d|%5u|100%%", (7, 8), "7|8|100%"),
        ("<%s>%d", (SECOND_BUFFER + 100, 4), "<word>4"),
    ],
)
def test_sprintf(probe, pattern, arguments, expected):
    string(probe, "word", SECOND_BUFFER + 100)
    probe.sprintf(SECOND_BUFFER, string(probe, pattern), *arguments)
    assert probe.text(SECOND_BUFFER) == expected


@pytest.mark.parametrize(
    ("pattern", "expected"), [("%c%hd %d", "A-56 300"), ("%hx %hu %x", "41 200 012C")]
)
def test_sprintf_takes_bytes_as_bytes(probe, pattern, expected):
    probe.sprintf_bytes(SECOND_BUFFER, string(probe, pattern), 65, 200, 300)
    assert probe.text(SECOND_BUFFER) == expected


def test_the_first_printf_opens_the_console(probe):
    probe.printf(string(probe, "Score %d\nthis line is longer than the screen"), 42)
    assert [line(probe, row) for row in range(4)] == [
        "Score 42",
        "this line is longer",
        "than the screen",
        "",
    ]
    assert (probe.posx(), probe.posy()) == (15, 2)
    assert probe.read(LCDC, 1)[0] & 0x99 == 0x81
    assert any(probe.read(0x9000 + 16 * (ord("S") - 32), 16))


def test_the_console_scrolls_and_clears(probe):
    for number in range(19):
        probe.puts(string(probe, f"line {number}"))
    assert [line(probe, row) for row in (0, 16, 17)] == ["line 2", "line 18", ""]
    probe.gotoxy(4, 0)
    probe.setchar(ord("-"))
    assert (line(probe, 0), probe.posx()) == ("line-2", 4)
    probe.cls()
    assert probe.read(0x9800, 1024) == bytes(1024)
    assert (probe.posx(), probe.posy()) == (0, 0)


def test_no_scroll_goes_back_to_the_top(probe, backend):
    if backend == "gbdk":
        pytest.skip("GBDK 4.4's mode() drops the flag that its manual describes")
    probe.setchar(ord(" "))
    probe.mode(0x02 | 0x04)
    probe.gotoxy(18, 17)
    probe.printf(string(probe, "abcd"))
    assert (line(probe, 17).strip(), line(probe, 0)) == ("ab", "cd")


def test_fonts_have_gbdks_tile_numbers(probe):
    probe.font_init()
    handles = [probe.font_load(probe.font_address(font)) for font in (MIN, ITALIC, IBM)]
    for handle in handles:
        probe.font_set(handle)
        probe.puts(string(probe, "0Az ~"))
    assert tiles(probe, 0, 5) == [1, 11, 36, 0, 0]
    assert tiles(probe, 1, 5) == [37 + tile for tile in (16, 33, 88, 0, 92)]
    assert tiles(probe, 2, 5) == [130 + tile for tile in (16, 33, 90, 0, 94)]


@pytest.mark.parametrize(("font", "count"), [(IBM, 102), (SPECT, 96), (ITALIC, 93), (MIN, 37)])
def test_every_letter_and_digit_of_a_font_has_its_own_shape(probe, font, count):
    data = probe.read(probe.font_address(font), 130 + 8 * count)
    characters = b" 0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    shapes = [data[130 + 8 * data[2 + code] :][:8] for code in characters]
    assert (data[1], shapes[0], len(set(shapes))) == (count, bytes(8), len(characters))


def test_a_font_of_ones_own_in_other_colours(probe):
    probe.font_init()
    probe.font_color(1, 2)
    font = probe.write(SECOND_BUFFER, [0x02 | 0x04, 2, *[0] * 8, *[0xF0] * 8])
    assert all(probe.font_load(font) for _ in range(6))
    assert probe.font_load(font) == 0
    probe.setchar(1)
    assert tiles(probe, 0, 1) == [11]
    assert probe.read(0x9000 + 16 * 11, 16) == bytes([0xF0, 0x0F] * 8)
