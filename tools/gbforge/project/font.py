"""The [fonts] tables of game.toml."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta

from gbforge.project.section import AssetSection

PRINTABLE_ASCII = "".join(map(chr, range(32, 127)))


class FontSpec(AssetSection, frozen=True, kw_only=True):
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
        Annotated[
            list[Annotated[str, Meta(pattern=r"^#[0-9A-Fa-f]{6}\Z")]],
            Meta(min_length=4, max_length=4),
        ]
        | None,
        Meta(
            description="The Color palette as four #RRGGBB, for the DMG's white to its black. "
            "Default: the sheet's own colours."
        ),
    ] = None
    compress: Annotated[bool, Meta(description="Store the tiles ZX0-compressed.")] = False
