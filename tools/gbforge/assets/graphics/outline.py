"""Errors that come with an enlarged picture of the place."""

import io
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gbforge.assets.graphics.cells import Cells, Indices
from gbforge.errors import ForgeError, display_path
from gbforge.files import write_whole

RED = (255, 0, 64)
BLUE = (0, 144, 255)
MAX_SOURCE_SIDE = 768
"""Of a larger image, only the part around the first fault is shown."""
MAX_RESULT_SIDE = 1536
BACKDROP = (200, 184, 216, 255)


def png_bytes(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG", compress_level=3)
    return buffer.getvalue()


def _save(cells: Cells, marks: Sequence[tuple[Indices, tuple[int, int, int]]]) -> str:
    from PIL import ImageDraw

    picture = cells.picture
    size = np.array([picture.width, picture.height])
    shown = np.minimum(size, MAX_SOURCE_SIDE)
    left, top = corner = np.clip(marks[0][0][0] // 8 * 8 - shown // 2, 0, size - shown)
    part = picture.rgba(picture.pixels[top : top + shown[1], left : left + shown[0]])
    image = Image.frombytes("RGBA", (int(shown[0]), int(shown[1])), part.astype("<u4").tobytes())
    image = Image.alpha_composite(Image.new("RGBA", image.size, BACKDROP), image).convert("RGB")
    scale = min(16, MAX_RESULT_SIDE // max(image.size))
    image = image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)
    pen = ImageDraw.Draw(image)
    for corners, color in reversed(marks):
        inside = ((corners - corner > -cells.height) & (corners - corner < shown)).all(axis=1)
        for x, y in ((corners[inside] - corner) * scale).tolist():
            box = x, y, x + 8 * scale - 1, y + cells.height * scale - 1
            pen.rectangle(box, outline=color, width=1 + scale // 4)
    try:
        write_whole(cells.error_picture, png_bytes(image))
    except ForgeError as error:
        return f"no picture of this was saved: {error.message}"
    where = f", from pixel ({left}, {top})" if left or top else ""
    return f"see {display_path(cells.error_picture)} (enlarged {scale} times{where})"


def outlined(
    cells: Cells, lines: Sequence[str], fix: str, red: Indices, blue: Indices | None = None
) -> ForgeError:
    """An error of several lines. `red` and `blue` are the corners of the cells to outline."""
    marks = [(c, color) for c, color in ((red, RED), (blue, BLUE)) if c is not None and len(c)]
    notes = [*lines[1:], *([_save(cells, marks)] if marks else [])]
    return ForgeError(lines[0], path=cells.picture.path, notes=notes, fix=fix)


def place(corner: Sequence[int] | NDArray[np.intp]) -> str:
    return f"({corner[0]}, {corner[1]})"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
