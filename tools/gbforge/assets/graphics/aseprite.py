"""Aseprite's sprite sheets: a PNG, and JSON in the array or the hash form."""

import os
import re
from pathlib import Path, PureWindowsPath
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct, field

from gbforge.assets.editor_files import MAX_FILE_BYTES, checked, linked_file, parse_json
from gbforge.assets.graphics.cells import Frames
from gbforge.assets.graphics.data import Animation, Box, Sheet
from gbforge.assets.graphics.picture import MAX_PIXELS, Picture
from gbforge.assets.graphics.png import read_png
from gbforge.errors import ForgeError
from gbforge.files import read_text
from gbforge.hardware import FRAMES_PER_SECOND
from gbforge.project.c_language import c_names
from gbforge.project.graphics import SpriteOptions

EXPORT_AGAIN = "in Aseprite, use File > Export Sprite Sheet with Output File and JSON Data ticked"
EXPORT_ALL = "export all frames, with Ignore Empty off"

Count = Annotated[int, Meta(ge=0, le=65535)]
Signed = Annotated[int, Meta(ge=-16384, le=16384)]


class Size(Struct):
    w: Count
    h: Count


class Point(Struct):
    x: Signed
    y: Signed


class Area(Point):
    w: Count
    h: Count


class Frame(Struct, rename="camel"):
    frame: Area
    filename: str = ""
    rotated: bool = False
    sprite_source_size: Area | None = None
    source_size: Size | None = None
    duration: Count = 100


class Tag(Struct):
    name: str
    first: Count = field(name="from")
    last: Count = field(name="to")
    direction: Literal["forward", "reverse", "pingpong", "pingpong_reverse"] = "forward"


class SliceKey(Struct):
    frame: Count
    bounds: Area
    pivot: Point | None = None


class Named(Struct):
    name: str


class Slice(Named):
    keys: list[SliceKey]


class About(Struct, rename="camel"):
    image: str | None = None
    size: Size | None = None
    frame_tags: list[Tag] = []
    layers: list[Named] = []
    slices: list[Slice] = []


class Export(Struct):
    frames: (
        Annotated[list[Frame], Meta(min_length=1)] | Annotated[dict[str, Frame], Meta(min_length=1)]
    )
    meta: About = field(default_factory=About)


def _picture(about: About, path: Path) -> Picture:
    # Older versions save the image's absolute path on the artist's machine.
    name = about.image or f"{path.stem}.png"
    beside = PureWindowsPath(name).name
    absolute = bool(PureWindowsPath(name).anchor)
    if absolute and os.path.isfile(path.parent / beside):  # noqa: PTH113
        name = beside
    picture = read_png(linked_file(name, path))
    if about.size and (about.size.w, about.size.h) != (picture.width, picture.height):
        raise ForgeError(
            f"it describes a {about.size.w}x{about.size.h} image, and {beside} is "
            f"{picture.width}x{picture.height}",
            path=path,
            fix="export the image and the JSON together",
        )
    return picture


def _frames(entries: list[Frame], picture: Picture, path: Path) -> Frames:
    """The frames at their full size, with whatever was trimmed put back as gaps."""
    sizes = {(full.w, full.h) for full in (one.source_size or one.frame for one in entries)}
    width, height = max(sizes)
    if len(sizes) > 1 or not 0 < width * height * len(entries) <= MAX_PIXELS:
        listed = ", ".join(f"{w}x{h}" for w, h in sorted(sizes)[:4])
        raise ForgeError(
            f"its {len(entries):,} frames are {listed} pixels; they must have one size, and 1 to "
            f"{MAX_PIXELS:,} pixels in all",
            path=path,
            fix="export one sprite to a sheet",
        )
    pixels = np.zeros((len(entries), height, width), picture.pixels.dtype)
    drawn = np.zeros(pixels.shape, bool)
    corners = []
    for number, entry in enumerate(entries):
        area, offset = entry.frame, entry.sprite_source_size or Point(0, 0)
        if entry.rotated:
            raise ForgeError(f"frame {number} is rotated", path=path, fix="pack without rotation")
        part = picture.pixels[area.y : area.y + area.h, area.x : area.x + area.w]
        target = number, slice(offset.y, offset.y + area.h), slice(offset.x, offset.x + area.w)
        inside = min(area.x, area.y, offset.x, offset.y) >= 0
        if not inside or not part.shape == pixels[target].shape == (area.h, area.w):
            raise ForgeError(
                f"frame {number}, {area.w}x{area.h} at ({area.x}, {area.y}), does not fit the "
                f"{picture.width}x{picture.height} image and the {width}x{height} sprite",
                path=path,
                fix="export the image and the JSON together, without inner padding or extruding",
            )
        pixels[target], drawn[target] = part, True
        corners.append((area.x - offset.x, area.y - offset.y))
    return Frames(picture, pixels, np.array(corners, np.intp), None if drawn.all() else drawn)


def _frame_numbers(names: list[str]) -> list[int]:
    """The number in each name, if the names differ in nothing else. Otherwise none."""
    parts = [re.fullmatch(r"(.*?)([0-9]{1,9})([^0-9]*)", name[-200:]) for name in names]
    numbered = [part for part in parts if part]
    if len(numbered) < len(names) or len({part.group(1, 3) for part in numbered}) > 1:
        return []
    return [int(part[2]) for part in numbered]


def _in_frame_order(names: list[str]) -> list[str]:
    """A formatter may sort a hash's keys, which puts "hero 10" before "hero 2"."""
    numbers = _frame_numbers(names)
    return [name for _, name in sorted(zip(numbers, names, strict=True))] if numbers else names


def _check_none_left_out(names: list[str], tags: list[Tag], path: Path) -> None:
    """Whether tags count the frames that Ignore Empty leaves out depends on Aseprite's version."""
    numbers = _frame_numbers(names)
    gap = next((at for at in range(1, len(numbers)) if numbers[at] > numbers[at - 1] + 1), None)
    for tag in tags:
        if gap is not None and tag.last >= gap:
            raise ForgeError(
                f"frame {numbers[gap - 1] + 1} is missing, so the tag {tag.name!r} may show "
                "the wrong frames",
                path=path,
                fix=EXPORT_ALL,
            )


def _check_layers_merged(names: list[str], about: About, path: Path) -> None:
    labels = {name.rpartition(")")[0].rpartition("(")[2] for name in names}
    if len(split := sorted(labels & {layer.name for layer in about.layers})) > 1:
        raise ForgeError(
            f"the layers {split[0]!r} and {split[1]!r} are separate frames in this sheet",
            path=path,
            fix="export it without Split Layers",
        )


def _animation(tag: Tag, ticks: tuple[int, ...], path: Path) -> Animation:
    if not tag.first <= tag.last < min(len(ticks), 256):
        raise ForgeError(
            f"the tag {tag.name!r} runs from frame {tag.first} to {tag.last}; the sheet has "
            f"{len(ticks)} frames, and an animation may use the first 256",
            path=path,
            fix=EXPORT_ALL,
        )
    frames = list(range(tag.first, tag.last + 1))
    if tag.direction.endswith("reverse"):
        frames.reverse()
    if tag.direction.startswith("pingpong"):
        frames += frames[-2:0:-1]
    return Animation(tuple(frames), tuple(ticks[frame] for frame in frames))


def _pivot(slices: list[Slice], path: Path) -> tuple[int, int] | None:
    keys = [key for one in slices for key in one.keys]
    pivots = {(k.bounds.x + k.pivot.x, k.bounds.y + k.pivot.y) for k in keys if k.pivot}
    if len(pivots) > 1:
        raise ForgeError(
            f"its slices have different pivots, such as {min(pivots)} and {max(pivots)}",
            path=path,
            fix="keep one, or choose with `pivot`",
        )
    return min(pivots, default=None)


def _hitboxes(slices: list[Slice], count: int) -> tuple[Box, ...]:
    """A slice's key holds from its frame until the next key. Before the first, there is no box."""
    keys = {k.frame: k.bounds for s in slices if s.name.strip().lower() == "hitbox" for k in s.keys}
    boxes, area = [], Area(0, 0, 0, 0)
    for frame in range(count if keys else 0):
        area = keys.get(frame, area)
        boxes.append((area.x, area.y, area.w, area.h))
    return tuple(boxes)


def _read_export(path: Path) -> Export:
    document = parse_json(read_text(path, MAX_FILE_BYTES), path, "Aseprite")
    return checked(document, Export, path, "an Aseprite sheet", EXPORT_AGAIN)


def count_frames(path: Path, image: Path) -> int:
    """How many frames the file at `path` finds in `image`: 0 unless it is that image's sheet."""
    try:
        export = _read_export(path)
    except ForgeError:
        return 0
    described = PureWindowsPath(export.meta.image or f"{path.stem}.png").name
    return len(export.frames) if described.casefold() == image.name.casefold() else 0


def read_sheet(path: Path, options: SpriteOptions) -> Sheet:
    export = _read_export(path)
    if isinstance(export.frames, dict):
        names = _in_frame_order(list(export.frames))
        entries = [export.frames[name] for name in names]
    else:
        names, entries = [entry.filename for entry in export.frames], export.frames
    about = export.meta
    _check_layers_merged(names, about, path)
    _check_none_left_out(names, about.frame_tags, path)
    frames = _frames(entries, _picture(about, path), path)
    if options.crop or options.frame not in (None, frames.size):
        raise ForgeError(
            "an Aseprite sheet says itself where its frames are",
            path=path,
            fix="leave out `frame` and `crop`, or give the PNG instead of the JSON",
        )
    ticks = tuple(max(1, round(entry.duration * FRAMES_PER_SECOND / 1000)) for entry in entries)
    c_names([tag.name for tag in about.frame_tags], "tags", path)
    return Sheet(
        frames,
        {tag.name: _animation(tag, ticks, path) for tag in about.frame_tags},
        ticks,
        options.pivot or _pivot(about.slices, path),
        _hitboxes(about.slices, len(entries)),
    )
