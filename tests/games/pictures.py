"""Saves screenshots to docs/images, for each game's pictures.py."""

from PIL import Image

from tests.support import ROOT

IMAGES = ROOT / "docs" / "images"
ZOOM = 2
GAP_PX = 4
FRAMES_A_GIF_PICTURE = 3


def _zoomed(image):
    return image.resize((image.width * ZOOM, image.height * ZOOM), Image.Resampling.NEAREST)


def save_sheet(name, screens, columns):
    across, down = screens[0].width + GAP_PX, screens[0].height + GAP_PX
    rows = len(screens) // columns
    sheet = Image.new("RGB", (columns * across - GAP_PX, rows * down - GAP_PX), "#808080")
    for index, screen in enumerate(screens):
        sheet.paste(screen, (index % columns * across, index // columns * down))
    _zoomed(sheet).quantize().save(IMAGES / name, optimize=True)


def save_gif(name, frames):
    first, *rest = map(_zoomed, frames[::FRAMES_A_GIF_PICTURE])
    milliseconds = 1000 * FRAMES_A_GIF_PICTURE // 60
    first.save(IMAGES / name, save_all=True, append_images=rest, duration=milliseconds, loop=0)
