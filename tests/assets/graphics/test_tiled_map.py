import json

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings

from gbforge.assets.graphics import make_map, make_sprite, make_tiles, preview
from gbforge.assets.graphics.data import Column
from gbforge.codegen.placement import Placement
from gbforge.codegen.render import render_asset
from gbforge.errors import ForgeError
from tests.assets.fuzzing import damaged_json, damaged_xml
from tests.assets.graphics.art import GREYS, noise, paint, refusal, save
from tests.assets.tiled.maps import GIDS, TILESET_XML, csv_layer, tmj, tmx

A, B, C = noise(3)
GROUND = np.block([[A, B, 0 * A], [C, A[:, ::-1], np.rot90(B)]])


@pytest.fixture
def convert(tmp_path, dmg):
    save(tmp_path / "set.png", paint(np.hstack([A, B, C])))

    def run(document, **keys):
        text = document if isinstance(document, str) else json.dumps(document)
        (tmp_path / "level.tmx").write_text(text)
        return make_map("level", "level.tmx", dmg, **keys)

    return run


def shows(asset, indices):
    return (np.asarray(preview(asset)) == paint(indices)).all()


def test_flips_and_empty_cells_are_drawn_as_tiled_shows_them(convert):
    assert shows(convert(tmx()), GROUND)
    assert shows(convert(tmj()), GROUND)


def test_layers_stack_and_hidden_ones_are_left_out(convert, tmp_path):
    glass = np.where(A == 0, 4, A)
    sheet = np.full((10, 19), 4)
    sheet[1:9, 1:9], sheet[1:9, 10:18] = B, glass
    save(tmp_path / "spaced.png", paint(sheet, [*GREYS, "#ff00ff"]))
    save(tmp_path / "sky.png", paint(np.block([[C] * 3] * 2)))
    tileset = """<tileset firstgid="1" tilewidth="8" tileheight="8" margin="1" spacing="1">
        <image source="spaced.png" trans="ff00ff"/></tileset>"""
    body = '<imagelayer name="sky"><image source="sky.png"/></imagelayer>'
    body += csv_layer([1, 2, 0, 0, 0, 0]) + csv_layer([1] * 6, 'name="draft" visible="0"')
    document = tmx(body, tileset)
    assert shows(convert(document), np.block([[B, np.where(A == 0, C, A), C], [C] * 3]))
    assert shows(convert(document, layers=["draft"]), np.block([[B] * 3] * 2))


def test_a_tile_set_keeps_tileds_numbers(convert, dmg):
    tiles = make_tiles("set", "set.png", dmg)
    asset = convert(tmx(csv_layer([3, 2, 1, 1, 2, 3])), tileset=tiles)
    assert asset.data.cells.tolist() == [[2, 1, 0], [0, 1, 2]]


def test_collision_comes_from_a_layer_or_else_from_the_tiles(convert):
    (grid,) = convert(tmx()).data.grids
    assert (grid.name, grid.values.tolist()) == ("collision", [[0, 1, 0], [0, 0, 1]])
    asset = convert(
        tmx(csv_layer() + csv_layer([0, 0, 3, 1, 0, 0], 'name="Collision" opacity="0.5"'))
    )
    assert asset.data.grids[0].values.tolist() == [[0, 0, 3], [1, 0, 0]]
    assert shows(asset, GROUND)


def test_a_collision_tiles_class_names_its_value_even_where_none_is_painted(convert):
    tileset = """<tileset firstgid="4" tilewidth="8" tileheight="8"><tile id="0" type="solid"/>
        <tile id="1" class="deep water"/><tile id="2" type="slope"/><tile id="3" type="slope"/>
        <tile id="300" type="far"/></tileset>"""
    body = csv_layer() + csv_layer([4, 0, 0, 0, 0, 0], 'name="collision"')
    asset = convert(tmx(body, TILESET_XML.format(' firstgid="1"') + tileset))
    assert asset.data.grids[0].named == {"solid": 1, "deep_water": 2}
    header = render_asset(asset, Placement())["level.h"]
    assert "#define level_collision_CELL_deep_water 2\n" in header


def test_a_stray_tile_in_a_collision_layer_is_found(convert):
    tileset = '<tileset firstgid="4" name="marks" tilewidth="8" tileheight="8"/>'
    tilesets = TILESET_XML.format(' firstgid="1"') + tileset
    for stray, tile in ((2, "1 of 'set'"), (4 + 255, "255 of 'marks'")):
        body = csv_layer() + csv_layer([4, 4, 0, 0, 0, stray], 'name="collision"')
        message = refusal(convert, tmx(body, tilesets))
        assert f"cell (2, 1) of the layer 'collision' has tile {tile}" in message


def test_a_collision_layer_by_another_name_is_suspected(convert):
    body = csv_layer() + csv_layer(attributes='name="Walls" opacity="0.5"')
    advice = "'ground', 'Walls'; if one only marks walls, put 'collision' in its name"
    assert advice in refusal(convert, tmx(body))
    assert "marks walls" not in refusal(convert, tmx(body + csv_layer(GIDS, 'name="collision"')))


@pytest.mark.parametrize(
    ("make", "file", "content", "advice"),
    [
        (make_sprite, "a.tmx", b"<map/>", "list it under [maps]"),
        (make_map, "a.TSX", b"<tileset/>", "a Tiled tile set, not a PNG"),
        (make_map, "a.json", b'{"frames": []}', "an Aseprite sheet, not a Tiled map"),
        (make_tiles, "a.json", b"{}", "an Aseprite sheet under [sprites]"),
        (make_sprite, "a.ase", b"\x80\0\0\0\xe0\xa5", "Export Sprite Sheet"),
    ],
)
def test_an_editors_file_in_the_wrong_place_is_named(tmp_path, make, file, content, advice):
    (tmp_path / file).write_bytes(content)
    assert advice in refusal(make, "a", tmp_path / file)


def test_objects_become_tables(convert):
    data = convert(tmx()).data
    (table,) = data.object_tables
    assert data.kinds == ("coin", "player")
    assert table.rows == [(5, 5, 0, 0, 1, 2), (9, 8, 8, 8, 2, 1), (7, 5, 7, 7, 3, 0)]
    assert table.named == {"start": 0}
    assert table.properties == [
        Column("says", "const char *const", ["", '"*/ hi', ""]),
        Column("speed_x256", "const uint16_t", [0, 384, 0]),
        Column("worth", "const uint16_t", [0, 300, 0]),
    ]
    numbered = convert(tmx(), kinds=["player", "door", "coin"]).data
    assert [row[-1] for row in numbered.object_tables[0].rows] == [1, 3, 0]


@pytest.mark.parametrize(
    ("document", "keys", "cause"),
    [
        (tmj(opacity=0.5), {}, "the layer 'ground' has an opacity"),
        (tmj(visible=False), {}, "no tile or image layer to draw"),
        (tmj(), {"layers": ["Grond"]}, "did you mean 'ground'?"),
        (tmj(), {"kinds": ["coin"]}, "object 1 has the class 'player'"),
        (tmx().replace('width="24"', 'width="16"'), {}, "and set.png is now 24"),
        (tmj() | {"tilewidth": 16}, {}, "does not fill one of the map's 16x8 cells"),
    ],
)
def test_what_cannot_be_drawn_is_refused(convert, document, keys, cause):
    assert cause in refusal(convert, document, **keys)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(damaged_json(tmj()) | damaged_xml(tmx()))
def test_any_damage_gives_a_map_or_an_error(convert, document):
    try:
        asset = convert(document)
    except ForgeError:
        return
    assert "level_map[" in render_asset(asset, Placement())["level.c"]
