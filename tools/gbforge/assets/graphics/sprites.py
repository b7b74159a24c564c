"""A sheet of frames as metasprites."""

import os
import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from gbforge.assets.graphics.art import error_picture, vram_use
from gbforge.assets.graphics.cells import Cells, cut_cells, split_frames
from gbforge.assets.graphics.data import OBP1, Animation, Piece, Sheet, SpriteData
from gbforge.assets.graphics.drawing import Drawing, draw_cells
from gbforge.assets.graphics.merging import MISSING
from gbforge.assets.graphics.sources import Source, open_picture, source_path
from gbforge.assets.model import Asset, Context
from gbforge.errors import ForgeError
from gbforge.hardware import OAM_SLOTS
from gbforge.project.c_language import c_names
from gbforge.project.graphics import SpriteOptions

MAX_STEP = 127
"""A metasprite stores each object's distance from the one before in a signed byte."""


def _check_not_a_sheet(image: Path) -> None:
    """Without its JSON, all the frames of an Aseprite sheet would be drawn at once."""
    for stem in dict.fromkeys([image.stem, re.sub(r"(?i)-sheet$", "", image.stem)]):
        path = image.with_name(f"{stem}.json")
        try:
            # A build notes the files that it tries to open, and so notices when this one appears.
            os.close(os.open(path, os.O_RDONLY | os.O_NONBLOCK))
        except OSError:
            continue
        from gbforge.assets.graphics.aseprite import count_frames

        if (count := count_frames(path, image)) > 1:
            raise ForgeError(
                f"{path.name} divides this image into {count} frames, and alone it would be one",
                path=image,
                fix=f"name {path.name} instead, or set `frame` to the size of one frame",
            )


def _open_sheet(source: Source, options: SpriteOptions, context: Context, height: int) -> Sheet:
    path = source_path(source, context.folder)
    if path and path.suffix.lower() == ".json":
        from gbforge.assets.graphics.aseprite import read_sheet

        return read_sheet(path, options)
    picture = open_picture(source, context.folder)
    if path and not (options.frame or options.crop):
        _check_not_a_sheet(path)
    return Sheet(split_frames(picture, options, options.frame, height))


def _pieces(
    cells: Cells, drawing: Drawing, pivot: tuple[int, int], extra_flags: int
) -> tuple[tuple[Piece, ...], ...]:
    frames: list[list[Piece]] = [[] for _ in cells.ids]
    shown = drawing.numbers != MISSING
    counts = shown.sum(axis=(1, 2))
    if counts.max() > OAM_SLOTS:
        width, height = cells.frames.size
        raise ForgeError(
            f"frame {counts.argmax()} is {width}x{height} pixels and needs {counts.max()} "
            f"objects; the hardware has {OAM_SLOTS}",
            path=cells.picture.path,
            fix="set `frame` to the size of one frame; `tall` halves the objects",
        )
    places = np.argwhere(shown).tolist()
    values = zip(
        places, drawing.numbers[shown].tolist(), drawing.flags[shown].tolist(), strict=True
    )
    for (frame, row, column), tile, flags in values:
        x, y = column * 8 - pivot[0], row * cells.height - pivot[1]
        last = frames[frame][-1] if frames[frame] else Piece(0, 0, 0, 0)
        if (step := max(abs(x - last.x), abs(y - last.y))) > MAX_STEP:
            raise ForgeError(
                f"in frame {frame}, the object at ({column * 8}, {row * cells.height}) is {step} "
                f"pixels from the pivot or the object before it; the limit is {MAX_STEP}",
                path=cells.picture.path,
                fix="set `frame` to the size of one frame, and keep `pivot` near the drawing",
            )
        frames[frame].append(Piece(x, y, tile, flags | extra_flags))
    return tuple(map(tuple, frames))


def _animations(sheet: Sheet, options: SpriteOptions, path: Path | None) -> dict[str, Animation]:
    animations = dict(sheet.animations)
    count = len(sheet.frames.pixels)
    for name, spec in options.animations.items():
        ticks = [spec.ticks] * len(spec.frames) if isinstance(spec.ticks, int) else spec.ticks
        if len(ticks) != len(spec.frames):
            raise ForgeError(
                f"the animation {name!r} has {len(spec.frames)} frames and {len(ticks)} durations",
                path=path,
                fix="give one number of ticks, or one for each frame",
            )
        if max(spec.frames) >= count:
            raise ForgeError(
                f"the animation {name!r} shows frame {max(spec.frames)}, and the sheet has "
                f"frames 0 to {count - 1}",
                path=path,
                fix="count frames from 0, and check `frame`",
            )
        animations[name] = Animation(tuple(spec.frames), tuple(ticks))
    names = c_names(list(animations), "animations", path)
    return dict(zip(names, animations.values(), strict=True))


def convert_sprite(name: str, source: Source, options: SpriteOptions, context: Context) -> Asset:
    height = 16 if options.tall else 8
    sheet = _open_sheet(source, options, context, height)
    cells = cut_cells(sheet.frames, height, error_picture(name, context))
    drawing = draw_cells(cells, options, context, "sprite", options.keep_empty)
    frame_width, frame_height = sheet.frames.size
    pivot = options.pivot or sheet.pivot or (frame_width // 2, frame_height // 2)
    hitboxes = (options.hitbox,) if options.hitbox else sheet.hitboxes
    data = SpriteData(
        art=drawing.art,
        width=frame_width,
        height=frame_height,
        tile_height=height,
        pivot=pivot,
        hitbox=hitboxes[0] if hitboxes else (0, 0, frame_width, frame_height),
        frame_hitboxes=hitboxes if len(set(hitboxes)) > 1 else (),
        frames=_pieces(cells, drawing, pivot, OBP1 * options.obp),
        animations=_animations(sheet, options, cells.picture.path),
        frame_ticks=sheet.frame_ticks,
    )
    if drawing.tiles_from:
        return Asset(name, data, "sprite", None, drawing.tiles_from)
    vram = vram_use(drawing.art, options, "sprite", options.tall)
    return Asset(name, data, "sprite", replace(vram, objects=max(map(len, data.frames))))
