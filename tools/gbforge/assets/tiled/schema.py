"""The parts of Tiled's JSON format that gbforge reads. TMX is brought into this shape too."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

Count = Annotated[int, Meta(ge=0, le=2**20)]
Side = Annotated[int, Meta(ge=1, le=32768)]
Coordinate = Annotated[int, Meta(ge=-(2**20), le=2**20)]
Real = Annotated[float, Meta(ge=-(2.0**24), le=2.0**24)]
Gid = Annotated[int, Meta(ge=0, le=2**32 - 1)]


class Property(Struct):
    name: str
    type: str = "string"
    value: Any = ""


class Classed(Struct, kw_only=True):
    """Tiled 1.9 alone calls a tile's or an object's type its class."""

    type: str = ""
    kind: str = field(name="class", default="")
    properties: list[Property] = []


class Point(Struct):
    x: Real
    y: Real


class Object(Classed, kw_only=True):
    id: Count = 0
    name: str = ""
    x: Real = 0
    y: Real = 0
    width: Real = 0
    height: Real = 0
    rotation: Real = 0
    gid: Gid = 0
    polygon: list[Point] = []
    polyline: list[Point] = []


class Chunk(Struct):
    data: list[Gid] | str
    width: Count
    height: Count
    x: Coordinate = 0
    y: Coordinate = 0


class Layer(Struct, kw_only=True):
    type: Literal["tilelayer", "objectgroup", "imagelayer", "group"]
    name: str = ""
    kind: str = field(name="class", default="")
    visible: bool = True
    opacity: float = 1
    tintcolor: str = "#ffffff"
    mode: str = "normal"
    offsetx: Real = 0
    offsety: Real = 0
    width: Count | None = None
    height: Count | None = None
    data: list[Gid] | str | None = None
    chunks: list[Chunk] = []
    encoding: Literal["csv", "base64"] = "csv"
    compression: Literal["", "gzip", "zlib", "zstd"] = ""
    objects: list[dict[str, Any]] = []
    """Checked one by one, once their templates are applied."""
    image: str = ""
    transparentcolor: str = ""
    repeatx: bool = False
    repeaty: bool = False
    layers: list[Layer] = []


class Shapes(Struct):
    objects: list[Any] = []


class TileEntry(Classed, kw_only=True):
    id: Count
    image: str = ""
    x: Count = 0
    y: Count = 0
    width: Count = 0
    height: Count = 0
    objectgroup: Shapes | None = None


class Offset(Struct):
    x: Coordinate = 0
    y: Coordinate = 0


class Tileset(Struct):
    tilewidth: Side
    tileheight: Side
    name: str = ""
    tilecount: Count | None = None
    spacing: Count = 0
    margin: Count = 0
    image: str = ""
    imagewidth: Count | None = None
    transparentcolor: str = ""
    objectalignment: str = "unspecified"
    tileoffset: Offset = field(default_factory=Offset)
    tiles: list[TileEntry] = []


class TilesetLink(Struct):
    firstgid: Annotated[int, Meta(ge=1, le=2**28)]
    source: str = ""


class Template(Struct):
    object: dict[str, Any]
    tileset: dict[str, Any] | None = None


class Map(Struct):
    width: Count
    height: Count
    tilewidth: Side
    tileheight: Side
    layers: list[Layer]
    orientation: str = "orthogonal"
    infinite: bool = False
    tilesets: list[dict[str, Any]] = []
