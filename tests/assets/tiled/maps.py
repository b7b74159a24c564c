"""One small map, as Tiled saves it in both formats."""

import base64
import gzip
import struct
import zlib
from compression import zstd

FLIP_X, FLIP_Y, FLIP_DIAGONAL = 2**31, 2**30, 2**29
GIDS = [1, 2, 0, 3, 1 | FLIP_X, 2 | FLIP_Y | FLIP_DIAGONAL]
COMPRESSORS = {"": bytes, "gzip": gzip.compress, "zlib": zlib.compress, "zstd": zstd.compress}

TILESET_XML = """<tileset{} name="set" tilewidth="8" tileheight="8" tilecount="3" columns="3">
 <image source="set.png" width="24" height="8"/>
 <tile id="1" type="wall"><properties><property name="solid" type="bool" value="true"/></properties></tile>
</tileset>"""  # noqa: E501
OBJECTS_XML = """<group name="play" offsetx="1"><objectgroup name="things">
 <object id="1" name="start" type="player" x="3.6" y="5"><point/></object>
 <object id="2" class="coin" gid="1" x="8" y="16" width="8" height="8"><properties>
  <property name="worth" type="int" value="300"/><property name="speed" type="float" value="1.5"/>
  <property name="says" value="&quot;*/ hi"/></properties></object>
 <object id="3" x="10" y="10"><polygon points="0,0 -4,2 3,-5"/></object>
</objectgroup></group>"""


def packed(gids, compression=""):
    data = COMPRESSORS[compression](struct.pack(f"<{len(gids)}I", *gids))
    return base64.b64encode(data).decode()


def csv_layer(gids=GIDS, attributes='name="ground"'):
    cells = ",".join(map(str, gids))
    return (
        f'<layer {attributes} width="3" height="2"><data encoding="csv">\n{cells}\n</data></layer>'
    )


def tmx(body=None, tileset=None, attributes='orientation="orthogonal"'):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<map {attributes} width="3" height="2" tilewidth="8" tileheight="8">
{tileset or TILESET_XML.format(' firstgid="1"')}
{csv_layer() + OBJECTS_XML if body is None else body}
</map>"""


def tmj(**layer):
    def typed(name, kind, value):
        return {"name": name, "type": kind, "value": value}

    wall = {"id": 1, "type": "wall", "properties": [typed("solid", "bool", True)]}
    size = {"tilewidth": 8, "tileheight": 8}
    tileset = {"firstgid": 1, "name": "set", "tilecount": 3, "image": "set.png", "tiles": [wall]}
    coin = [
        typed("worth", "int", 300),
        typed("speed", "float", 1.5),
        typed("says", "string", '"*/ hi'),
    ]
    points = [{"x": x, "y": y} for x, y in ((0, 0), (-4, 2), (3, -5))]
    objects = [
        {"id": 1, "name": "start", "type": "player", "x": 3.6, "y": 5, "point": True},
        {"id": 2, "class": "coin", "gid": 1, "x": 8, "y": 16, "width": 8, "height": 8},
        {"id": 3, "x": 10, "y": 10, "polygon": points},
    ]
    objects[1]["properties"] = coin
    things = {"type": "objectgroup", "name": "things", "objects": objects}
    layers = [
        {"type": "tilelayer", "name": "ground", "width": 3, "height": 2, "data": GIDS, **layer},
        {"type": "group", "name": "play", "offsetx": 1, "layers": [things]},
    ]
    return {"width": 3, "height": 2, **size, "tilesets": [tileset | size], "layers": layers}
