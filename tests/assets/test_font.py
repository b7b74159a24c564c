import numpy as np
import pytest
from PIL import Image

from gbforge.assets.font import load_font
from gbforge.assets.model import Context
from gbforge.errors import ForgeError
from gbforge.project.font import FontSpec


@pytest.fixture
def load(tmp_path):
    def load_sheet(rows=2, ink=lambda cell: (0, 0, 0, 255), paper=(255,) * 4, **keys):
        """Cell n has n + 1 pixels of ink."""
        pixels = np.full((rows * 8, 32, 4), paper, np.uint8)
        for cell in range(rows * 4):
            for dot in range(cell % 63 + 1):
                pixels[cell // 4 * 8 + dot // 8, cell % 4 * 8 + dot % 8] = ink(cell)
        Image.fromarray(pixels).save(tmp_path / "font.png")
        context = Context(tmp_path, True, True, {}, tmp_path)
        return load_font("font", FontSpec(file=tmp_path / "font.png", **keys), context)

    return load_sheet


def dots(font):
    tiles = font.data.art.indices
    return {key: np.count_nonzero(tiles[tile]) for key, tile in font.data.characters.items()}


def test_a_sheet_is_ascii_from_the_space_unless_it_says_otherwise(load):
    assert dots(load()) == {key: number + 1 for number, key in enumerate(" !\"#$%&'")}


def test_spaces_after_the_first_and_line_breaks_take_no_tiles(load):
    font = load(characters="A B \r\n  é")
    assert dots(font) == {"A": 1, " ": 2, "B": 3, "é": 7}
    assert font.vram.tile_count == 4


def test_keep_drops_the_rest_and_a_missing_space_is_added(load):
    assert dots(load(characters="ABCD", keep="DB D")) == {" ": 0, "B": 2, "D": 4}


def test_transparent_paper_is_colour_0(load):
    assert dots(load(characters="AB", paper=(0, 0, 0, 0))) == {" ": 0, "A": 1, "B": 2}


def test_colors_become_the_palette(load):
    font = load(colors=["#000000", "#ff0000", "#00ff00", "#0000ff"])
    assert font.vram.palettes == ((0, 0x001F, 0x03E0, 0x7C00),)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"characters": "ABCDEFGHI"}, "lists 9 characters and the sheet has 8 cells"),
        ({"characters": "ABA"}, "lists 'A' 2 times"),
        ({"characters": "AB", "keep": "ABZ"}, "`keep` has 'Z'"),
        ({"ink": lambda cell: (cell * 24, 0, 99, 255)}, "more than one Color palette"),
        (
            {"rows": 65, "characters": "".join(map(chr, range(300, 556)))},
            "257 characters and the limit is 256",
        ),
    ],
)
def test_a_font_that_cannot_work_is_refused(load, keys, words):
    with pytest.raises(ForgeError, match=words):
        load(**keys)
