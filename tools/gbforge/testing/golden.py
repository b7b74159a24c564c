"""Golden screenshots: compared pixel for pixel, with a picture of any difference."""

import io
from pathlib import Path

import numpy as np
from PIL import Image

from gbforge.errors import display_path
from gbforge.files import read_bytes, write_if_changed
from gbforge.testing.errors import ScreenMismatchError
from gbforge.testing.settings import settings

MAX_PICTURE_BYTES = 2**20
_SCALE = 3
_GAP = 4
_MARK = (255, 0, 80)
_UPDATE_FIX = "if the screen is right, run pytest with --gb-update"


def png_bytes(image: Image.Image, scale: int = 1) -> bytes:
    buffer = io.BytesIO()
    size = (image.width * scale, image.height * scale)
    image.resize(size, Image.Resampling.NEAREST).save(buffer, "PNG", optimize=True)
    return buffer.getvalue()


def compare(screen: Image.Image, path: Path) -> None:
    __tracebackhide__ = True
    path = settings.folder / path
    try:
        _compare(screen, path)
    except ScreenMismatchError:
        if not settings.update_golden:
            raise
        write_if_changed(path, png_bytes(screen))


def _compare(screen: Image.Image, path: Path) -> None:
    __tracebackhide__ = True
    if not path.exists():
        raise ScreenMismatchError("there is no golden picture", path=path, fix=_UPDATE_FIX)
    try:
        with Image.open(io.BytesIO(read_bytes(path, MAX_PICTURE_BYTES))) as golden:
            if golden.size != screen.size:
                message = "the golden picture is {}x{} and the screen is {}x{}"
                raise ScreenMismatchError(
                    message.format(*golden.size, *screen.size), path=path, fix=_UPDATE_FIX
                )
            expected = np.asarray(golden.convert("RGB"))
    except OSError, SyntaxError, ValueError, Image.DecompressionBombError:
        raise ScreenMismatchError("this is not a picture", path=path, fix=_UPDATE_FIX) from None
    found = np.asarray(screen)
    changed = (expected != found).any(axis=2)
    if not changed.any():
        return
    rows, columns = np.nonzero(changed)
    message = (
        f"{len(rows):,} pixels differ, within x {columns.min()}-{columns.max()} "
        f"and y {rows.min()}-{rows.max()}"
    )
    if not settings.update_golden:
        marked = np.where(changed[..., None], np.array(_MARK, np.uint8), found // 4 + 160)
        gap = np.full((screen.height, _GAP, 3), 96, np.uint8)
        sheet = Image.fromarray(np.hstack([expected, gap, found, gap, marked]))
        picture = settings.failure_path(".diff.png") or path.with_suffix(".diff.png")
        write_if_changed(picture, png_bytes(sheet, _SCALE))
        message += f"\n  expected, found and their difference: {display_path(picture.absolute())}"
    raise ScreenMismatchError(message, path=path, fix=_UPDATE_FIX)
