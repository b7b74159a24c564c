"""The [fonts] tables of game.toml."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta

from gbforge.project.graphics import ImageOptions, PaletteText


class FontSpec(ImageOptions, frozen=True, kw_only=True):
    """A sheet of 8x8 characters."""

    file: Annotated[Path, Meta(description="A PNG of 8x8 cells, in up to four colours.")]
    characters: Annotated[
        Annotated[str, Meta(min_length=1, max_length=1024)] | None,
        Meta(
            description="What the cells show, row by row; line breaks are ignored. "
            "Default: ASCII from the space on, as far as the sheet goes."
        ),
    ] = None
    keep: Annotated[
        str | None,
        Meta(description="The only characters to put in the ROM. Default: all of them."),
    ] = None
    colors: Annotated[
        PaletteText | None, Meta(description="Short for a `recolor` of this one palette.")
    ] = None
    compress: Annotated[bool, Meta(description="Store the tiles ZX0-compressed.")] = False

    def __post_init__(self) -> None:
        if self.colors and self.recolor:
            raise ValueError("give `colors` or `recolor`, not both")
