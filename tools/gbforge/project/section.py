"""What every table of game.toml has in common.

A field of type `Path` is relative to game.toml in the file, absolute once loaded, and must exist.
A ValueError raised in `__post_init__` is reported at the table's line.
"""

from typing import Annotated

import msgspec


class Section(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A table of game.toml."""


class AssetSection(Section, frozen=True, kw_only=True):
    """A table that declares one asset."""

    bank: Annotated[
        Annotated[int, msgspec.Meta(ge=0, le=254)] | None,
        msgspec.Meta(description="ROM bank; 0 is the part that is always mapped."),
    ] = None
