import pytest

from gbforge.errors import ForgeError
from tests.assets.maze.support import LEGEND, load, names

TMX = """<map orientation="orthogonal" width="4" height="3" tilewidth="8" tileheight="8">
 <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="4" columns="4">
  <tile id="0" type="Wall"/>
 </tileset>
 <layer name="ground" width="4" height="3">
  <data encoding="csv">0,0,0,0, 1,2,2,0, 1,1,1,0</data>
 </layer>
 <objectgroup name="things">
  <object id="1" type="start" x="8" y="8" width="8" height="8"/>
  <object id="2" type="camera" x="0" y="0"/>
 </objectgroup>
</map>"""
BY_ID = LEGEND + '"1" = { name = "dot", reachable = true, tile = 16 }'


def test_classes_ids_and_objects_become_cells(tmp_path):
    assert names(load(tmp_path, TMX, "level.tmx", options="", legend=BY_ID)) == [
        ["floor"] * 4,
        ["wall", "start", "dot", "floor"],
        ["wall", "wall", "wall", "floor"],
    ]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (TMX.replace("1,2,2", "1,2,4"), "", r"level.tmx: cell \(2, 1\): '3' is not in the legend"),
        (TMX.replace('x="8"', 'x="80"'), "", r"object 1 \(start\) is outside the map"),
        (TMX.replace("camera", "start"), "", r"remove this one or the one at \(0, 0\)"),
        (TMX, 'layer = "gound"', "did you mean 'ground'"),
    ],
    ids=["tile", "outside", "two starts", "layer"],
)
def test_errors_name_the_cell_or_object(tmp_path, text, options, message):
    with pytest.raises(ForgeError, match=message):
        load(tmp_path, text, "level.tmx", options=options, legend=BY_ID)
