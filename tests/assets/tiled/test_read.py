import json

import pytest

from gbforge.assets.tiled import read_tiled
from tests.assets.graphics.art import refusal
from tests.assets.tiled.maps import COMPRESSORS, GIDS, TILESET_XML, csv_layer, packed, tmj, tmx


@pytest.fixture
def read(tmp_path):
    def run(document):
        text = document if isinstance(document, str) else json.dumps(document)
        (tmp_path / "level.tmx").write_bytes(text.encode())
        return read_tiled(tmp_path / "level.tmx")

    return run


def layer(data):
    return f'<layer name="ground" width="3" height="2">{data}</layer>'


def encoded(compression, text=None):
    text = text or packed(GIDS, compression)
    return tmx(layer(f'<data encoding="base64" compression="{compression}">\n {text}\n</data>'))


SAVED = [
    tmx(),
    tmj(),
    "\ufeff\r\n" + tmx().replace("\n", "\r\n"),
    tmx(
        layer(
            "<data>" + "".join(f'<tile gid="{g}"/>' if g else "<tile/>" for g in GIDS) + "</data>"
        )
    ),
    *map(encoded, COMPRESSORS),
    *(tmj(encoding="base64", compression=one, data=packed(GIDS, one)) for one in COMPRESSORS),
]


@pytest.mark.parametrize("number", range(len(SAVED)))
def test_every_encoding_gives_the_same_cells(read, number):
    tiled = read(SAVED[number])
    assert tiled.layers[0].gids.ravel().tolist() == GIDS
    cells = [[tile and (tile.id, tile.kind) for tile in row] for row in tiled.rows()]
    assert cells == [[(0, ""), (1, "wall"), None], [(2, ""), (0, ""), (1, "wall")]]


def test_objects_agree_between_the_formats(read):
    objects = read(tmx()).layers[1].objects
    assert objects == read(tmj()).layers[1].objects
    assert [(one.kind, one.box) for one in objects] == [
        ("player", (5, 5, 0, 0)),
        ("coin", (9, 8, 8, 8)),
        ("", (7, 5, 7, 7)),
    ]
    assert objects[1].properties == {"worth": 300, "speed": 1.5, "says": '"*/ hi'}


def test_an_infinite_map_is_cut_down_to_what_is_painted(read):
    chunks = '<chunk x="-2" y="-2" width="2" height="2">0,0,0,1</chunk>'
    chunks += '<chunk x="0" y="0" width="2" height="2">2,0,0,0</chunk>'
    objects = '<objectgroup><object x="0" y="0"/></objectgroup>'
    tiled = read(
        tmx(layer(f'<data encoding="csv">{chunks}</data>') + objects, None, 'infinite="1"')
    )
    assert tiled.layers[0].gids.tolist() == [[1, 0], [0, 2]]
    assert tiled.layers[1].objects[0].box == (8, 8, 0, 0)


def test_linked_tile_sets_and_templates(read, tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/set.tsx").write_text(TILESET_XML.format(""))
    (tmp_path / "parts/door.tx").write_text(
        '<template><tileset firstgid="5" source="set.tsx"/><object gid="6" width="8" height="16">'
        '<properties><property name="lock" type="class"><properties>'
        '<property name="key" type="int" value="2"/></properties></property></properties>'
        "</object></template>"
    )
    objects = '<objectgroup><object template="parts/door.tx" x="8" y="16" rotation="90"/>'
    body = csv_layer() + objects + "</objectgroup>"
    tiled = read(tmx(body, '<tileset firstgid="1" source="parts\\set.tsx"/>'))
    (door,) = tiled.layers[1].objects
    assert (door.kind, door.box) == ("wall", (8, 16, 16, 8))
    assert door.properties == {"solid": True, "lock.key": 2}


REFUSED = {
    "level.tmx:3:3: this is not valid XML: mismatched tag": "\n<map>\n</layer>",
    "the map is isometric": tmx(attributes='orientation="isometric"'),
    "which is 6 cells, but its data has 5": tmx(csv_layer(GIDS[:5])),
    "but its data has 7 or more": encoded("zlib", packed([0] * 10**5, "zlib")),
    "the data of the layer 'ground' is damaged": encoded("zstd", packed(GIDS)),
    "cell (2, 1) of the layer 'ground' has the tile 4": tmx(csv_layer([1, 1, 1, 1, 1, 4])),
    "refers to 'gone.tsx'": tmx(tileset='<tileset firstgid="1" source="gone.tsx"/>'),
    "did you mean 'level.tmx'?": tmx(tileset='<tileset firstgid="1" source="Level.tmx "/>'),
    "cells together and the limit is 16,777,216": tmj(width=2**20, height=2**20),
    "declares XML entities": '<!DOCTYPE map [<!ENTITY a "b">]><map/>',
    "nested too deeply": tmx("<group>" * 5000 + "</group>" * 5000),
    "this is not a Tiled map": TILESET_XML.format(""),
    "has no tile layer": tmx(""),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_map_is_refused_with_its_cause(read, cause):
    assert cause in refusal(lambda: read(REFUSED[cause]).rows())
