"""Tiled's files as plain values. XML is given the shape that the same file has as JSON."""

from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers.expat import ErrorString

from gbforge.assets.editor_files import MAX_FILE_BYTES, parse_json
from gbforge.assets.tiled.schema import Property
from gbforge.errors import ForgeError
from gbforge.files import read_text

SAVE_AGAIN = "open it in Tiled and save it again"
LAYER_TYPES = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}


def _cells(element: Element, encoding: str | None) -> list[str] | str:
    if encoding is None:
        return [tile.get("gid", "0") for tile in element.findall("tile")]
    text = element.text or ""
    return text.replace(",", " ").split() if encoding == "csv" else text


def _data(element: Element) -> dict[str, Any]:
    encoding = element.get("encoding")
    if chunks := element.findall("chunk"):
        parts = [{**chunk.attrib, "data": _cells(chunk, encoding)} for chunk in chunks]
        return {**element.attrib, "chunks": parts}
    return {**element.attrib, "data": _cells(element, encoding)}


def _image(element: Element) -> dict[str, Any]:
    names = {"source": "image", "width": "imagewidth", "trans": "transparentcolor"}
    return {names[key]: value for key, value in element.items() if key in names}


def _property(element: Element) -> dict[str, Any]:
    members = [_property(member) for member in element.findall("properties/property")]
    inner = {
        one.get("name"): Property("", one.get("type", "string"), one["value"]) for one in members
    }
    value = inner or element.text or ""
    return {"value": value, **element.attrib}


def _points(element: Element) -> list[dict[str, str]]:
    pairs = (pair.partition(",") for pair in element.get("points", "").split())
    return [{"x": x, "y": y} for x, _, y in pairs]


def _plain(element: Element) -> dict[str, Any]:
    table: dict[str, Any] = dict(element.attrib)
    lists: dict[str, list[Any]] = {"layers": []} if element.tag == "map" else {}
    for child in element:
        tag = child.tag
        if tag == "data":
            table.update(_data(child))
        elif tag == "image":
            table.update(_image(child))
        elif tag == "properties":
            table[tag] = [_property(one) for one in child.findall("property")]
        elif tag in ("polygon", "polyline"):
            table[tag] = _points(child)
        elif tag == "tileoffset" or element.tag in ("tile", "template"):
            table[tag] = _plain(child)
        elif tag in LAYER_TYPES:
            lists.setdefault("layers", []).append({**_plain(child), "type": LAYER_TYPES[tag]})
        elif tag in ("tileset", "tile", "object"):
            lists.setdefault(f"{tag}s", []).append(_plain(child))
    return table | lists


def _parse_xml(text: str, path: Path) -> dict[str, Any]:
    if "<!ENTITY" in text:
        raise ForgeError(
            "it declares XML entities, which Tiled never does", path=path, fix=SAVE_AGAIN
        )
    body = text.lstrip()
    try:
        return _plain(ElementTree.fromstring(body))
    except ElementTree.ParseError as error:
        line, column = error.position
        raise ForgeError(
            f"this is not valid XML: {ErrorString(error.code)}",
            path=path,
            line=line + text.count("\n", 0, len(text) - len(body)),
            column=column + 1,
            fix=SAVE_AGAIN,
        ) from None
    except RecursionError:
        raise ForgeError("the XML is nested too deeply", path=path, fix=SAVE_AGAIN) from None


def read_document(path: Path) -> Any:
    text = read_text(path, MAX_FILE_BYTES)
    if text.lstrip().startswith("<"):
        return _parse_xml(text, path)
    return parse_json(text, path, "Tiled")
